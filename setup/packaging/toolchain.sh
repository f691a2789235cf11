# Compiles the programs for a target. Sourced by dist.sh, which sets $work.

HOST=$(rustc --print host-tuple)
# Rust's usual Windows target needs Windows 10, and does not load under Wine 8.
WINDOWS=x86_64-win7-windows-gnu
LINUX_32=i586-unknown-linux-gnu

c_compiler() {
    case $1 in
        "$WINDOWS") echo x86_64-w64-mingw32-gcc ;;
        "$LINUX_32") echo i686-linux-gnu-gcc ;;
        *) echo cc ;;
    esac
}

need_packages() {
    local missing=() as_root=() package
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Sets $sysroot to a toolchain that has the standard library's source. The user's own is changed only by rustup.
find_rust_source() {
    local version source=lib/rustlib/src
    sysroot=$(rustc --print sysroot)
    version=$(rustc --version | cut -d' ' -f2)
    local copy=$work/rust-$version
    [[ -d $sysroot/$source ]] && return
    if [[ ! -d $copy/$source ]]; then
        rustup component add rust-src && return
        command -v micromamba >/dev/null || fail "Rust's source is needed: install rustup's rust-src, or micromamba"
        rm -rf "$copy" "$work/rust-src"
        micromamba create -y -q -p "$work/rust-src" -c conda-forge --no-deps "rust-src=$version"
        mkdir "$copy"
        cp -a "$sysroot/bin" "$sysroot/lib" "$copy"
        mv "$work/rust-src/$source" "$copy/$source"
    fi
    sysroot=$copy
}

# Sets $programs to the folder that holds them.
compile() {
    local target=$1 sysroot options=() flags=("--remap-path-prefix=$HOME=~" "--remap-path-prefix=$PWD=.")
    shift
    sysroot=$(rustc --print sysroot)
    # Nothing unwinds, and a stripped program has no backtrace to print. Windows insists on the tables.
    [[ $target == "$WINDOWS" ]] || flags+=(-Cforce-unwind-tables=no)
    if [[ $target != "$HOST" ]]; then
        find_rust_source
        build_sdl "$target"
        options=(-Zbuild-std=std,panic_abort --features platform/static-link)
        flags+=("-Clinker=$(c_compiler "$target")" "-Lnative=$work/$target/lib")
    fi
    # RUSTC_BOOTSTRAP allows -Z. It is set for every target so that they share one build of the baker.
    RUSTC_BOOTSTRAP=1 RUSTC=$sysroot/bin/rustc CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo build --release --locked --package redcliffs --target "$target" --target-dir "$work/cargo" \
        "${options[@]}" "$@"
    programs=$work/cargo/$target/release
}
