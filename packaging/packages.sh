# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that Zoopraxis needs beside GCC and CMake, and a function that installs those that are missing.

program_packages=(
    libc6-dev ninja-build pkgconf
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqcustomplot-dev fonts-dejavu-core
    libopenscenegraph-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri
    libode-dev libeigen3-dev libhwy-dev libtbb-dev libboost-dev
    libtomlplusplus-dev libsqlite3-dev libcli11-dev nlohmann-json3-dev libfmt-dev
    libtinyxml2-dev libmuparser-dev libassimp-dev libtinygltf-dev libgif-dev
)
python_packages=(python3-dev pybind11-dev python3-numpy)
test_packages=(xvfb xauth locales)
packaging_packages=(dpkg-dev file)
windows_packages=(g++-mingw-w64-x86-64-posix dpkg-dev tcl libstb-dev libutfcpp-dev zip)

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing the missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root. Run this as root, then try again: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}
