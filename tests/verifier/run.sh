#!/bin/bash
# --check, the limits on hierarchies, and verdicts on damaged classes beside java's.
# Usage: run.sh MINIJVM JAVA_HOME [MUTANT_COUNT [SEED]]
set -euo pipefail
# shellcheck source=tests/support/output.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/output.sh"
minijvm=("$(realpath "$1")" "--java-home=$2")
jdk=$2/bin
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Usage: run STATUS ARGUMENT...; what it prints goes to the file "out".
run() {
    local status=0
    "${minijvm[@]}" "${@:2}" >out 2>&1 || status=$?
    [ "$status" = "$1" ] || fail "status $status, not $1, from ${*:2}"
}

"$jdk/javac" -g --release 17 -d sound "$root"/java-tests/{bytecode,classes,errors}/*.java "$root"/tests/verifier/*.java
jasmin -d sound "$root"/java-tests/assembled/{Subroutines,StackShapes}_*.j >/dev/null
jasmin -d faulty "$root"/java-tests/assembled/Rejected_*.j "$root"/tests/verifier/*.j >/dev/null
"$jdk/jar" -cf sound.jar -C sound .

run 0 --check sound sound.jar sound/Depths.class java.util.HashMap jrt:/java.sql
says ": 0 faulty, 4 partly unchecked" # the assembled classes call cases that are not compiled here
run 0 --check -cp sound.jar Mutants
says "Checked 1 class: 0 faulty."
run 1 --check faulty
says "Rejected_Underflow.run()" "[stack-underflow]" "[stack-height]" "14 faulty" "Sum.twice(int)" "Sum.half(int)"
run 1 -cp faulty Sum
says "java.lang.VerifyError: Sum.twice(int)" "path:   entry -> 1 ifle jumps to 8 -> 8"

# The manual's example is true, and it lists every code.
run 1 --check faulty/Sum.class
while IFS= read -r line; do
    grep -qxF -- "$line" "$root/docs/verification.md" || fail "the manual lacks: $line"
done <out
while read -r code; do
    grep -qF "| \`$code\` |" "$root/docs/verification.md" || fail "the manual lacks $code"
done < <(grep '^RULE' "$root/src/loader/verify/rules.def" | cut -d '"' -f 2)

mkdir alone
cp "sound/Mutants\$1.class" "sound/InitOrder\$Derived.class" alone
run 0 --check alone
says "unchecked where it depends on classes that were not found: InitOrder\$Base"

head -c 200 sound/Depths.class >Cut.class
head -c 2000 sound.jar >cut.jar
run 1 --check Cut.class cut.jar Absent
says "Cut.class: java.lang.ClassFormatError: Truncated class file" "cut.jar: not a jar, or cut short" "class not found: Absent"

sed 's/twice/tw-ce/' faulty/Sum.class >Sum.class
run 1 --check Sum.class
says 'ClassFormatError: Illegal method name "tw-ce" in class'

{
    printf '%s\n' '.class Nest' '.super java/lang/Object' '.method static f()V' '.limit stack 1' '.limit locals 1'
    for level in {0..60}; do
        printf '%s\n' "jsr L$level" return "L$level:" pop
    done
    printf '%s\n' return '.end method'
} >Nest.j
jasmin Nest.j >/dev/null
run 1 --check Nest.class
says "subroutines nest more than 60 deep [too-complex]"

run 0 -cp sound Depths
says "diamonds: ok" "C2000 has more superclasses than the limit of 2000" \
    "I2001 has more superinterfaces than the limit of 2000" "all at once: stack overflow"

# Both VMs must accept the same mutants. Of a few that have two faults they name different ones: see the manual.
count=${3:-4000}
"$jdk/java" -cp sound Mutants "${4:-1}" "$count" sound >expected
run 0 -cp sound Mutants "${4:-1}" "$count" sound
[ "$(wc -l <out)" = "$count" ] || fail "some mutants got no verdict"
diff expected out | grep '^[<>]' >differences || true
mv differences out
differing=$(($(wc -l <out) / 2))
if grep -q ' accepted$' out || ((differing * 500 > count)); then
    fail "the verdicts differ from java's"
fi
echo "$differing of $count verdicts differ from java's"
