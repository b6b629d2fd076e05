#!/bin/bash
# The layout's rules. A folder of the minimal JVM includes only itself and those before it. A part includes the
# minimal JVM and itself. Only the launcher knows all the parts, and asks which are built. Usage: include_order.sh SRC
set -euo pipefail
cd "$1"
status=0
checked=launcher

# Prints the includes in a folder that name none of the allowed folders.
check() {
    local folder=$1 allowed=$2
    checked+="|$folder"
    if grep -rnE '^\s*#\s*include\s*"[^"]*/' "$folder" | grep -vE "include\s*\"($allowed)/"; then
        echo "$folder may include only: ${allowed//|/, }"
        status=1
    fi
}

core=
for folder in util archive classfile heap runtime loader interp native; do
    core+=${core:+|}$folder
    check "$folder" "$core"
done
for part in attach intrinsics optimizer snapshot tools/inspect; do
    check "$part" "$core|$part"
done
if grep -rnE '^\s*#\s*include\s*"(native/)?jvmti/' --exclude-dir=jvmti --exclude-dir=launcher .; then
    echo "native/jvmti is a part, though it lies within the minimal JVM."
    status=1
fi
check tools/watch "$core|tools/inspect|tools/watch"
check tools/conform 'util|archive|classfile|tools/conform'

if find . -type f | grep -vE "^\./($checked)/"; then
    echo "Those files lie in a folder that has no place in the order."
    status=1
fi
if grep -rnE 'MINIJVM_(ATTACH|INTRINSICS|JVMTI|OPTIMIZER|SNAPSHOT|TOOLS)\b' --exclude-dir=launcher .; then
    echo "Only the launcher may ask which parts are built."
    status=1
fi
if find . -type f -printf '%h\n' | sort | uniq -c | awk '$1 > 36 { print; found = 1 } END { exit !found }'; then
    echo "Those folders have too many files for one job."
    status=1
fi
exit $status
