# What differs between the systems that the compiler may build for. SYSTEM_FOLDERS are those of src/platform.
# MESHOPTIMIZER names the library that is loaded when meshlets are asked for. Empty builds without them.
TARGET := $(shell $(CC) -dumpmachine)
library_path = $(wildcard $(shell $(CC) -print-file-name=$(1)))

ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
SYSTEM_FOLDERS := windows not_linux
# Windows 10, and a printf() that follows the standard.
SYSTEM_FLAGS := -D_WIN32_WINNT=0x0A00 -D__USE_MINGW_ANSI_STDIO=1
# That would fire on every isnan() of mingw-w64.
SYSTEM_WARNINGS := -Wno-float-conversion
# The threads library is linked in, and the stack is as large as on Linux.
SYSTEM_LIBS := -lpowrprof -static -Wl,--stack,8388608
EXE := .exe
DLL := .dll
WINDRES ?= windres
RESOURCES := $(BUILD)/manifest.o
MESHOPTIMIZER ?= $(if $(call library_path,libmeshoptimizer.dll.a),libmeshoptimizer.dll)

# A program's manifest is its resource 1 of type 24.
$(RESOURCES): src/platform/windows/dcbench.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' >$(@:.o=.rc)
	@$(WINDRES) -O coff -I . -o $@ $(@:.o=.rc)

else ifneq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)
SYSTEM_FOLDERS := posix macos not_linux
SYSTEM_FLAGS := -D_DARWIN_C_SOURCE
# A recent clang warns of enums that serve as plain constants.
SYSTEM_WARNINGS := -Wno-enum-float-conversion -Wno-enum-enum-conversion
# Where dlopen() then finds the loader or MoltenVK: beside the program, from Homebrew, or from the Vulkan SDK.
SYSTEM_LIBS := -Wl,-rpath,@executable_path -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
DLL := .dylib

else
SYSTEM_FOLDERS := posix linux
SYSTEM_LIBS := -ldl
DLL := .so
ifeq ($(origin MESHOPTIMIZER),undefined)
MESHOPTIMIZER := $(shell objdump -p $(call library_path,libmeshoptimizer.so) </dev/null 2>/dev/null | sed -n 's/ *SONAME *//p')
endif
endif
