#!/usr/bin/env bash
# Builds packages into target/dist, on Debian or a system like it. It installs the tools that it lacks.
#
#   dist.sh [linux] [deb] [windows] [linux-32]      the first three unless some are named
set -euo pipefail
cd "$(dirname "$0")/../.."

fail() {
    echo "dist: $1" >&2
    exit 1
}

command -v apt-get >/dev/null || fail "packages are built on Debian or a system like it"
dist=$PWD/target/dist
work=$dist/work
mkdir -p "$work"
source setup/packaging/toolchain.sh
source setup/packaging/sdl.sh
source setup/packaging/licences.sh

INSTALLED_LIMIT_KIB=$((25 * 1024))
too_large=()
version=$(cargo pkgid --package redcliffs | sed 's/.*[#@]//')

# Sets $bundle to an empty folder.
open_bundle() {
    bundle=$work/$1
    rm -rf "$bundle"
    mkdir "$bundle"
}

weigh_bundle() {
    size=$(du -sk --apparent-size "$bundle" | cut -f1)
    echo "${bundle##*/}: $size KiB installed"
    ((size <= INSTALLED_LIMIT_KIB)) || too_large+=("${bundle##*/}")
}

make_linux() {
    need_packages cmake patchelf
    compile "$HOST"
    build_sdl "$HOST"
    open_bundle "redcliffs-$version-linux-${HOST%%-*}"
    cp "$programs"/redcliffs{,-editor,-setup} "$work/$HOST/lib"/libSDL2{,_mixer}-2.0.so.0 "$bundle"
    strip "$bundle"/lib*
    # SDL lies beside the programs in the bundle, and apart from them once installed.
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib/redcliffs:$ORIGIN' "$bundle"/redcliffs{,-setup}
    add_licences "$HOST" "$bundle"
    add_sdl_licences "$bundle"
    weigh_bundle
    tar -C "$work" --owner=0 --group=0 -czf "$dist/${bundle##*/}.tar.gz" "${bundle##*/}"
}

# Takes the desktop entries and the icon from a trial install, and has them found by name.
add_launchers() {
    local share=$1 trial=$work/trial
    rm -rf "$trial"
    XDG_DATA_HOME=$trial "$programs/redcliffs-setup" install --prefix "$trial" --lang en --yes >/dev/null
    install -D -t "$share/pixmaps" "$trial/lib/redcliffs/redcliffs.png"
    install -D -t "$share/applications" "$trial/applications"/redcliffs{,-editor}.desktop
    sed -i -E -e 's|^Exec=.*/([a-z-]+)"$|Exec=/usr/games/\1|' -e 's|^Icon=.*|Icon=redcliffs|' "$share"/applications/*
    chmod -x "$share"/{pixmaps,applications}/*
}

make_deb() {
    compile "$HOST"
    local architecture depends
    architecture=$(dpkg --print-architecture)
    open_bundle "redcliffs_${version}_$architecture"
    install -D -t "$bundle/usr/games" "$programs"/redcliffs{,-editor}
    add_launchers "$bundle/usr/share"
    add_licences "$HOST" "$bundle/usr/share/doc/redcliffs"
    mv "$bundle/usr/share/doc/redcliffs/"{LICENSE,copyright}
    weigh_bundle
    # dpkg-shlibdeps runs only in what looks like a source package.
    mkdir -p "$work/debian" "$bundle/DEBIAN"
    touch "$work/debian/control"
    depends=$(cd "$work" && dpkg-shlibdeps -O "$bundle"/usr/games/*)
    cat >"$bundle/DEBIAN/control" <<CONTROL
Package: redcliffs
Version: $version
Architecture: $architecture
Maintainer: The Red Cliffs project
Installed-Size: $size
Depends: ${depends#*=}
Section: games
Priority: optional
Description: real-time strategy game of the war of AD 208
 Red Cliffs and its map editor, in English, Chinese, Japanese and Korean.
CONTROL
    chmod -R u=rwX,go=rX "$bundle"
    dpkg-deb --root-owner-group --build "$bundle" "$dist"
}

make_windows() {
    need_packages cmake g++-mingw-w64-x86-64-win32 zip
    compile "$WINDOWS"
    open_bundle "redcliffs-$version-windows-x86_64"
    cp "$programs"/redcliffs{,-editor,-setup}.exe "$bundle"
    add_licences "$WINDOWS" "$bundle"
    add_sdl_licences "$bundle"
    cp /usr/share/doc/mingw-w64-common/copyright "$bundle/licences/mingw.txt"
    weigh_bundle
    rm -f "$dist/${bundle##*/}.zip"
    (cd "$work" && zip -qr9 "$dist/${bundle##*/}.zip" "${bundle##*/}")
}

# Not a package: a program whose `simulate` hash must be that of the others.
make_linux-32() {
    need_packages cmake gcc-i686-linux-gnu libc6-dev-i386-cross libc6-i386 lib32gcc-s1
    compile "$LINUX_32" --bin redcliffs
    cp "$programs/redcliffs" "$dist/redcliffs-i586"
}

(($#)) || set -- linux deb windows
need_packages dpkg-dev jq libsdl2-mixer-dev
for package; do
    declare -F "make_$package" >/dev/null || fail "there is no package called $package"
    "make_$package"
done
ls -l "$dist"/redcliffs*
((${#too_large[@]} == 0)) || fail "built, but over $INSTALLED_LIMIT_KIB KiB installed: ${too_large[*]}"
