#!/bin/bash
# Each folder of src includes only itself and the folders before it. Usage: include_order.sh SRC FOLDER...
set -euo pipefail
cd "$1"
shift
status=0

# Prints the includes in a folder that name none of the allowed folders.
check() {
    local folder=$1 allowed=$2
    if grep -rnE '^\s*#\s*include\s*"[^"]*/' "$folder" | grep -vE "include\s*\"($allowed)/"; then
        echo "$folder may include only: ${allowed//|/, }"
        status=1
    fi
}

before=
for folder; do
    before+=${before:+|}$folder
    [ ! -d "$folder" ] || check "$folder" "$before"
done
check conform 'util|classfile|conform'

for folder in */; do
    if [[ ! ${folder%/} =~ ^($before|conform)$ ]]; then
        echo "$folder has no place in the order (MINIJVM_FOLDERS in CMakeLists.txt)"
        status=1
    fi
done
exit $status
