# Gathers the licences of all that the programs hold. Sourced by dist.sh, which sets $work.

# The licence files of each crate that is linked in. A text that several share is printed once.
crate_licences() {
    local target=$1 linked name version licence manifest file digest
    local -A printed
    linked=$(cargo tree --locked --package redcliffs --target "$target" --edges normal,no-proc-macro --prefix none)
    echo "Rust's standard library: MIT OR Apache-2.0, copyright The Rust Project Contributors"
    echo "Each crate below is used unchanged. Its source is published under its name and version."
    while IFS=$'\t' read -r name version licence manifest; do
        grep -q "^$name v$version" <<<"$linked" || continue
        printf '\n==== %s %s: %s\n' "$name" "$version" "$licence"
        while read -r file; do
            digest=$(tr -d '[:space:]' <"$file" | sha256sum | cut -d' ' -f1)
            if [[ -v printed[$digest] ]]; then
                echo "${file##*/} is the same as ${printed[$digest]}."
            else
                printed[$digest]="${file##*/} of $name"
                printf '\n-- %s\n' "${file##*/}" && cat "$file"
            fi
        done < <(find "${manifest%/*}" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|copyright\|notice\)[^/]*' | sort)
    done < <(cargo metadata --locked --format-version 1 --filter-platform "$target" |
        jq -r '.packages[] | select(.source) | [.name, .version, .license // "see below", .manifest_path] | @tsv')
}

add_licences() {
    local target=$1 folder=$2
    mkdir -p "$folder/licences"
    cp LICENSE "$folder"
    cp licences/* "$folder/licences"
    crate_licences "$target" >"$folder/licences/crates.txt"
}

add_sdl_licences() {
    {
        echo "==== SDL2" && cat "$(sdl_source)/LICENSE.txt"
        echo "==== SDL2_mixer" && cat "$work/mixer/LICENSE.txt"
        echo "==== stb_vorbis" && sed -n '/^This software is available under 2 licenses/,/^\*\//p' \
            "$work/mixer/src/codecs/stb_vorbis/stb_vorbis.h"
    } >"$1/licences/sdl.txt"
}
