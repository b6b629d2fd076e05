#!/bin/bash
# Each instruction is executed by the cases' own code, as minijvm's profile counts it.
root=$(realpath "$(dirname "$0")/../..")
# shellcheck source=tests/conform/common.sh
. "$root/tests/conform/common.sh"

script profiled "exec $(printf %q "$(dirname "$runner")/minijvm") --profile=\$\$.profile \"\$@\""
conform 0 --vm=./profiled "$root"/java-tests/{bytecode,classes,errors/FinallyPaths.java,errors/NullMessages.java} \
    "$root"/java-tests/assembled/{RareForms,StackShapes,Subroutines}.java

awk 'FNR == 1 { listing = 0 } listing { print $3 } $3 == "opcode" { listing = 1 }' ./*.profile | sort -u >executed
sed -n 's/^BYTECODE(\([a-z0-9_]*\),.*/\1/p' "$root/src/classfile/bytecodes.def" | sort | comm -23 - executed >out
# The profile counts a wide instruction under the opcode that it widens: RareForms has each of them.
[ "$(cat out)" = wide ] || fail "these are never executed"
