# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that dcbench needs, and their installation.

BUILD_PACKAGES=(gcc libc6-dev make pkg-config glslang-tools libvulkan-dev libvulkan-volk-dev libcjson-dev
    libcglm-dev libstb-dev libmeshoptimizer-dev libvulkan1 mesa-vulkan-drivers valgrind)
WINDOW_PACKAGES=(libsdl2-dev)
TEST_PACKAGES=(libcmocka-dev bats jq vulkan-validationlayers libxml2-utils bsdutils spirv-tools xvfb xauth
    xdotool vulkan-tools vkd3d-demos)
# Debian 13 does not have it, so the tests that capture a program are skipped there.
grep -qsx VERSION_CODENAME=trixie /etc/os-release || TEST_PACKAGES+=(gfxreconstruct)
# For scripts/stub-drivers to build one shim.
STUB_PACKAGES=(g++ ninja-build python3 pkg-config libexpat1-dev xz-utils)
DEBIAN_KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg
# A suite whose Vulkan headers and validation layer know every extension that dcbench can use.
NEWER_SUITE=forky
# The suite whose sources are built for other systems.
SOURCE_SUITE=trixie

as_root() {
    if ((EUID)); then sudo "$@"; else "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=600 \
        -o Dpkg::Use-Pty=0 --no-install-recommends "$@"
}

# Installs those of the packages that are missing, and says so first. Elsewhere than on Debian or Ubuntu it
# leaves that to the user.
install_missing() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt-get: ${missing[*]}"
    apt_get update
    apt_get install "${missing[@]}"
} >&2 </dev/null

# Usage: fetch_debian FOLDER SUITE download|install|source PACKAGE...
# Downloads from another suite of Debian into an empty folder; with `install`, also what the packages depend on. This apt
# has a state of its own, so the machine gains no package and no source list. DEBIAN_ARCHITECTURE names a foreign one.
fetch_debian() (
    local state=$1/apt kind=deb mirror
    [ "$3" != source ] || kind=deb-src
    mkdir -p "$state/lists/partial" "$1/partial"
    : >"$state/status"
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | sed -n 1p)
    echo "$kind [signed-by=$DEBIAN_KEYRING] ${mirror:-http://deb.debian.org/debian} $2 main" >"$state/sources.list"
    local apt=(apt-get -qq -y -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=- -o Dir::State="$state"
        -o Dir::State::status="$state/status" -o Dir::Cache="$state" -o Dir::Cache::archives="$1" -o APT::Sandbox::User="$(id -un)")
    [ -z "${DEBIAN_ARCHITECTURE:-}" ] || apt+=(-o APT::Architecture="$DEBIAN_ARCHITECTURE" -o APT::Architectures="$DEBIAN_ARCHITECTURE")
    "${apt[@]}" update && cd "$1" && "${apt[@]}" --download-only --no-install-recommends "${@:3}"
)

# Usage: unpack_debian FOLDER SUITE download|install PACKAGE...
unpack_debian() (
    local packages package
    packages=$(mktemp -d)
    trap 'rm -rf "$packages"' EXIT
    fetch_debian "$packages" "${@:2}" || exit
    for package in "$packages"/*.deb; do
        dpkg-deb -x "$package" "$1" || exit
    done
)

# Usage: unpack_debian_source FOLDER PACKAGE   With Debian's patches and its debian/copyright, unless the folder exists.
unpack_debian_source() (
    [ ! -d "$1" ] || return 0
    local download
    download=$(mktemp -d)
    trap 'rm -rf "$download"' EXIT
    mkdir -p "$(dirname "$1")" && fetch_debian "$download" $SOURCE_SUITE source "$2" >/dev/null &&
        dpkg-source -q --no-check -x "$download"/*.dsc "$download/source" && mv "$download/source" "$1"
)

# Installs these packages and those that the build needs, and on Debian gets newer Vulkan headers.
prepare_build() {
    install_missing "${BUILD_PACKAGES[@]}" "$@"
    [ -e $DEBIAN_KEYRING ] || return 0
    "$(dirname "${BASH_SOURCE[0]}")/vulkan-headers" ||
        echo "Building with the system's Vulkan headers; techniques that they lack will be skipped."
} >&2 </dev/null
