#!/bin/bash
# Usage: write_fingerprints.sh LIST_FINGERPRINTS JAVA_HOME...
# Prints src/runtime/jdk/fingerprints.inc for those JDKs. See docs/intrinsics.md for when that is safe.
set -euo pipefail
list=$1
shift
echo "// The fingerprints of the library methods that C code stands in for (see native/fingerprint.h), in the JDKs that"
echo "// it was tested against. Each JDK lists those that no earlier one has. Made by tests/library/write_fingerprints.sh."
for home; do
    sed -n 's|^JAVA_VERSION="\(.*\)"|// JDK \1|p' "$home/release"
    "$list" --all "$home" | cut -d' ' -f1
done | awk '
    /^\/\// { printf "%s\n%s\n", (column ? "\n" : ""), $0; column = 0; next }
    !seen[$0]++ { printf "%s%s", (column ? " " : ""), $0; if (++column == 9) { print ""; column = 0 } }
    END { if (column) print "" }'
