// What differs between operating systems in a word or a call, and has no service of its own.
#pragma once

// EMBED_FILE makes the bytes of a file, and a NUL, the array `label`.
#define EMBEDDED_BYTES(label, path) ".balign 8\n" #label ": .incbin \"" path "\"\n.byte 0\n"

#if defined(_WIN32)

#define PATH_SLASHES "/\\"
#define NULL_DEVICE "NUL"
#define NAMES_IGNORE_CASE 1 // Of files and users.
#define VARIABLES_IGNORE_CASE 1
#define PRINTF_ARCHETYPE gnu_printf
#define EMBED_FILE(label, path) __asm__(".section .rdata,\"dr\"\n" EMBEDDED_BYTES(label, path) ".text");
#define SDL_LIBRARY "SDL2.dll"
#define LOADER_LIBRARY "vulkan-1.dll"
#define INSTALL_A_DRIVER "install your GPU's driver from its maker"
#define INSTALL_THE_LOADER INSTALL_A_DRIVER ", which brings it"
#define INSTALL_VALIDATION "install the Vulkan SDK"
#define INSTALL_SDL "put it beside dcbench.exe"
#define INSTALL_MESHOPTIMIZER INSTALL_SDL

#elif defined(__APPLE__)

#define PATH_SLASHES "/"
#define NULL_DEVICE "/dev/null"
#define NAMES_IGNORE_CASE 1
#define VARIABLES_IGNORE_CASE 0
#define PRINTF_ARCHETYPE printf
#define EMBED_FILE(label, path)                                                                              \
    __asm__(".pushsection __TEXT,__const\n" EMBEDDED_BYTES(label, path) ".popsection");
#define UTF8_LOCALE "UTF-8"
// The usual one counts whole microseconds.
#define STEADY_CLOCK CLOCK_UPTIME_RAW
#define SDL_LIBRARY "libSDL2-2.0.0.dylib"
#define LOADER_LIBRARY "libvulkan.dylib or libMoltenVK.dylib"
#define INSTALL_A_DRIVER "install Homebrew's molten-vk, or the Vulkan SDK"
#define INSTALL_THE_LOADER INSTALL_A_DRIVER
#define INSTALL_VALIDATION "install the Vulkan SDK"
#define INSTALL_SDL "install Homebrew's sdl2"
#define INSTALL_MESHOPTIMIZER "install it"

#else

#define PATH_SLASHES "/"
#define NULL_DEVICE "/dev/null"
#define NAMES_IGNORE_CASE 0
#define VARIABLES_IGNORE_CASE 0
#define PRINTF_ARCHETYPE printf
#define EMBED_FILE(label, path) __asm__(".pushsection .rodata\n" EMBEDDED_BYTES(label, path) ".popsection");
#define UTF8_LOCALE "C.UTF-8"
#define STEADY_CLOCK CLOCK_MONOTONIC
#define SDL_LIBRARY "libSDL2-2.0.so.0"
#define LOADER_LIBRARY "libvulkan.so.1"
#define INSTALL_A_DRIVER "install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one"
#define INSTALL_THE_LOADER "on Debian or Ubuntu, install libvulkan1"
#define INSTALL_VALIDATION "on Debian or Ubuntu, install vulkan-validationlayers"
#define INSTALL_SDL "on Debian or Ubuntu, install libsdl2-2.0-0"
#define INSTALL_MESHOPTIMIZER "on Debian or Ubuntu, install libmeshoptimizer-dev"

#endif

#include <stdbool.h>
#include <stddef.h>

// Call first, in every process.
void system_start(void);
// Runs no exit handler and unloads no library, since a broken driver's may hang.
_Noreturn void system_exit_at_once(int code);

// "NAME=VALUE" strings, ending with NULL.
char *const *system_environment(void);
// Libraries that are loaded later see it too.
void system_set_variable(const char *name, const char *value);
// Vulkan's loader then ignores the variables that name drivers and layers.
bool system_is_elevated(void);
// Empty if it has none.
void system_host_name(char *name, size_t size);
