#!/bin/bash
# Checks the reading order of docs/architecture.md, and carries out its exercise on a copy of the source.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
manual=$root/docs/architecture.md

fail() {
    echo "$1" >&2
    exit 1
}

sizes=$(awk -F '[ `|]+' '$3 ~ /^[0-9]+$/ && /^\| `/ { print $2, $3 }' "$manual")
[ -n "$sizes" ] || fail "The manual has no reading order."
while read -r file said; do
    lines=$(wc -l <"$root/src/$file")
    ((lines <= said * 5 / 4 + 5 && lines >= said * 3 / 4 - 5)) || fail "$file has $lines lines, not $said."
done <<<"$sizes"
(($(cat "$root"/src/interp/* | wc -l) <= 3000)) || fail "src/interp has grown past 3,000 lines."

# Prints the code of a step of the exercise.
step() {
    awk -v wanted="$1" '/^   ```/ { fences++; next } fences == 2 * wanted - 1 { print substr($0, 4) }' "$manual"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root"/{CMakeLists.txt,CMakePresets.json,LICENSE,bench,cmake,docs,examples,packaging,src,tests} .
step 1 >>src/classfile/bytecodes.def
step 2 >>src/interp/instructions.inc
step 3 >Square.java
printed=$(CMAKE_BUILD_TYPE=Debug bash -ec "$(step 4)")
[ "$printed" = 49 ] || fail "The exercise printed: $printed"
