# Builds SDL2 and a mixer for WAV and Ogg. Sourced by dist.sh, which sets $work.
#
# The game draws for itself and has no use for a joystick, so most of SDL is left out.
# A distribution's SDL links to X11, Wayland and every sound server. This one loads whichever the player has.

sdl_source() {
    local manifest
    manifest=$(cargo metadata --locked --format-version 1 --filter-platform "$HOST" |
        jq -r '.packages[] | select(.name == "sdl2-sys").manifest_path')
    echo "${manifest%/*}/SDL"
}

# Takes the source from the archive that offers the mixer's package, without changing the machine's apt.
fetch_mixer() {
    [[ -d $work/mixer ]] && return
    local apt=$work/apt
    local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$apt/lists/partial" "$apt/cache"
    apt-cache madison libsdl2-mixer-dev | awk 'NR == 1 { sub("/", " ", $6); print "deb-src", $5, $6 }' >"$apt/sources.list"
    [[ -s $apt/sources.list ]] || fail "apt does not know libsdl2-mixer-dev: run apt-get update"
    apt-get "${options[@]}" update
    (cd "$apt" && apt-get "${options[@]}" source libsdl2-mixer)
    mv "$apt"/libsdl2-mixer-*/ "$work/mixer"
}

# Leaves the libraries in $work/TARGET/lib: shared ones for this machine, static ones for another.
build_sdl() {
    local target=$1 prefix=$work/$1 cc options
    [[ $prefix/built -nt setup/packaging/sdl.sh ]] && return
    # Cargo keeps its own copy of a static library.
    rm -rf "$work/cargo/$target"/release/.fingerprint/sdl2-sys-*
    cc=$(c_compiler "$target")
    case $target in
        "$HOST") options=(-DSDL_STATIC=OFF -DSDL_RPATH=OFF) ;;
        "$WINDOWS") options=(-DSDL_SHARED=OFF -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_CXX_COMPILER=${cc%gcc}g++"
            -DSDL_{OPENGL,OPENGLES,RENDER}=OFF) ;;
        # This build only simulates, so it gets no drivers.
        "$LINUX_32") options=(-DSDL_SHARED=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=i586
            -DPKG_CONFIG_EXECUTABLE=false -DSDL_{X11,WAYLAND,ALSA,SNDIO,LIBSAMPLERATE,OPENGL,OPENGLES,RENDER}=OFF) ;;
    esac
    cmake -S "$(sdl_source)" -B "$prefix/build" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        "-DCMAKE_C_COMPILER=$cc" "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_C_FLAGS_RELEASE="-Os -DNDEBUG -DSDL_LEAN_AND_MEAN" -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
        -DSDL_{TEST,JOYSTICK,HIDAPI,HAPTIC,SENSOR,POWER,VULKAN}=OFF "${options[@]}"
    cmake --build "$prefix/build" --target install --parallel "${CARGO_BUILD_JOBS:-$(nproc)}" >/dev/null

    fetch_mixer
    mkdir -p "$prefix/mixer"
    (
        cd "$prefix/mixer"
        "$cc" -c -O2 -fPIC -DMUSIC_WAV -DMUSIC_OGG -DOGG_USE_STB "-I$prefix/include/SDL2" \
            "-I$work/mixer/"{include,src,src/codecs} "$work/mixer/src/"{.,codecs}/*.c
        if [[ $target == "$HOST" ]]; then
            "$cc" -shared -Wl,-soname,libSDL2_mixer-2.0.so.0 -o ../lib/libSDL2_mixer-2.0.so.0 ./*.o -L../lib -lSDL2 -lm
        else
            "$("$cc" -print-prog-name=ar)" rcs ../lib/libSDL2_mixer.a ./*.o
        fi
    )
    touch "$prefix/built"
}
