#!/bin/sh
# Makes sure that a C linker, SDL2 and SDL2_mixer are there: installs them with apt, and elsewhere names them.
# An argument is one more program that is needed, from the package of the same name.
set -eu

program="${1:-}"

if command -v cc >/dev/null && command -v "${program:-cc}" >/dev/null && pkg-config --exists sdl2 SDL2_mixer 2>/dev/null; then
    exit 0
fi

if ! command -v apt-get >/dev/null; then
    cat >&2 <<'TEXT'
Red Cliffs needs a C linker, pkg-config and the development files of SDL2 and SDL2_mixer. Install them, then try again:
  Fedora    sudo dnf install gcc pkgconf-pkg-config SDL2-devel SDL2_mixer-devel
  Arch      sudo pacman -S gcc pkgconf sdl2-compat sdl2_mixer
  openSUSE  sudo zypper install gcc pkg-config SDL2-devel SDL2_mixer-devel
  macOS     brew install pkgconf sdl2 sdl2_mixer
TEXT
    [ -z "$program" ] || echo "This also needs $program." >&2
    exit 1
fi

packages="gcc libc6-dev pkg-config libsdl2-dev libsdl2-mixer-dev $program"
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing $packages"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
