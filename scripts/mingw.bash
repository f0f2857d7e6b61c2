# shellcheck shell=bash disable=SC2034
# Builds libraries for Windows from Debian's source packages. Needs scripts/packages.bash.

MINGW=x86_64-w64-mingw32
MINGW_PACKAGES=(gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 cmake dpkg-dev debian-archive-keyring)

# Usage: mingw_cmake PREFIX PACKAGE CMAKE_FLAG...   Builds it in PREFIX/PACKAGE, and installs it into PREFIX.
mingw_cmake() {
    local build=$1/$2/mingw-build
    unpack_debian_source "$1/$2" "$2"
    mkdir -p "$build"
    {
        cmake -S "$1/$2" -B "$build" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_BUILD_TYPE=MinSizeRel \
            -DCMAKE_C_COMPILER=$MINGW-gcc -DCMAKE_CXX_COMPILER=$MINGW-g++ -DCMAKE_RC_COMPILER=$MINGW-windres \
            -DCMAKE_INSTALL_PREFIX="$1" "${@:3}" && cmake --build "$build" -j "$(nproc)" && cmake --install "$build"
    } >"$build/log" 2>&1 || { tail -n 20 "$build/log" >&2 && return 1; }
}
