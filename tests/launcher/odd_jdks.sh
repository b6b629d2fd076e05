#!/bin/bash
# A JDK of an unknown release, and one with no file "release", both run a program. Usage: odd_jdks.sh MINIJVM JDK
set -euo pipefail
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
ln -s "$2/lib" "$2/conf" "$home"

"$1" --java-home="$home" -Xshare:off --list-modules | grep '^java.base@'
echo 'JAVA_VERSION="99"' >"$home/release"
"$1" --java-home="$home" -Xshare:off --list-modules | grep '^java.base@'
