# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that Zoopraxis needs, and a function that installs those that are missing.

program_packages=(
    g++ cmake ninja-build pkgconf
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqcustomplot-dev fonts-dejavu-core
    libopenscenegraph-dev libegl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri
    libode-dev libeigen3-dev libhwy-dev libtbb-dev libboost-dev
    libtomlplusplus-dev libsqlite3-dev libcli11-dev nlohmann-json3-dev libfmt-dev
    libtinyxml2-dev libmuparser-dev libassimp-dev libtinygltf-dev libgif-dev
)
python_packages=(python3-dev pybind11-dev python3-numpy)
test_packages=(xvfb xauth locales)
packaging_packages=(dpkg-dev file)

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not a Debian system. If the build fails, install the equivalents of: $*"
        return
    fi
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
