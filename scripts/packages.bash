# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that dcbench needs, and their installation.

BUILD_PACKAGES=(gcc libc6-dev make pkg-config glslang-tools libvulkan-dev libvulkan-volk-dev libcjson-dev
    libcglm-dev libstb-dev libmeshoptimizer-dev libvulkan1 mesa-vulkan-drivers)
WINDOW_PACKAGES=(libsdl2-dev)
TEST_PACKAGES=(libcmocka-dev bats jq vulkan-validationlayers libxml2-utils bsdutils spirv-tools xvfb xauth
    xdotool gfxreconstruct vulkan-tools vkd3d-demos)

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

# Installs these packages and those that the build needs, and on Debian gets newer Vulkan headers.
prepare_build() {
    install_missing "${BUILD_PACKAGES[@]}" "$@"
    [ -e /usr/share/keyrings/debian-archive-keyring.gpg ] || return 0
    "$(dirname "${BASH_SOURCE[0]}")/vulkan-headers" ||
        echo "Building with the system's Vulkan headers; techniques that they lack will be skipped."
} >&2 </dev/null
