#!/bin/bash
# Usage: seam.sh SRC
# The JDK's private names stand in runtime/jdk. Beside it, a table of natives names its own class, and code that
# stands in for a library method may use the optional look-up.
set -euo pipefail
cd "$1"
status=0
sources=(--include='*.[ch]' --exclude-dir=jdk --exclude-dir=intrinsics .)

if grep -rnE '\b(LAYOUT|layout_field)\(' "${sources[@]}" | grep -vE '^\./(native/print_stream\.c|tools/watch/)'; then
    echo "The VM itself takes the JDK's fields from runtime/jdk/classes.def."
    status=1
fi
if grep -rPzo '\b(call_static|call_instance|call_new|call_class|jdk_find_method|symbol_of)\((\s*thread,)?\s*"(jdk/internal|sun|com/sun)/[^"]*"' \
    "${sources[@]}" | tr '\0' '\n' | grep .; then
    echo "The JDK's internal classes are called by the names in runtime/jdk/methods.h."
    status=1
fi
exit $status
