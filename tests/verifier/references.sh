#!/bin/bash
# --check resolves references as the VM does, and its advice on limits is final. --list shows types.
# Usage: references.sh MINIJVM JAVA_HOME
set -euo pipefail
# shellcheck source=tests/support/output.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/output.sh"
minijvm=("$(realpath "$1")" "--java-home=$2")
manual=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../docs/verification.md")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Usage: class NAME STACK LOCALS INSTRUCTION...
class() {
    printf '%s\n' ".class public $1" '.super java/lang/Object' '.field count I' \
        '.method static twice(I)I' '.limit stack 1' '.limit locals 1' iload_0 ireturn '.end method' \
        '.method public static main([Ljava/lang/String;)V' ".limit stack $2" ".limit locals $3" "${@:4}" \
        return '.end method' >"$1.j"
}

# Usage: rejects NAME ERROR TEXT...; running the class must end in the error that --check foretells.
rejects() {
    "${minijvm[@]}" "$1" >out 2>&1 && fail "$1 ran"
    says "java.lang.$2"
    "${minijvm[@]}" --check "$1.class" >out 2>&1 && fail "$1 passed the check"
    says "$1.class: java.lang.$2: " "${@:3}"
    grep -qF "| \`$(grep -om1 '[a-z-]*]$' out | tr -d ']')\` |" "$manual" || fail "the manual lacks this code"
}

out='getstatic java/lang/System/out Ljava/io/PrintStream;'
class Result 3 1 "$out" lconst_1 'invokevirtual java/io/PrintStream/println(J)J'
class Argument 2 1 lconst_1 'invokestatic Argument/twice(J)I'
class Spelling 1 1 iconst_1 'invokestatic Spelling/twise(I)I'
class Type 1 1 'getstatic java/lang/System/out Ljava/io/OutputStream;'
class Package 1 1 'new java/lang/Scanner'
class Static 1 1 'getstatic Static/count I'
class Interface 1 1 aconst_null 'invokevirtual java/lang/Runnable/run()V'
class Private 1 1 'ldc "a"' 'getfield java/lang/String/hash I'
class Final 1 1 aconst_null 'putstatic java/lang/System/out Ljava/io/PrintStream;'
class Abstract 1 1 'new java/lang/Number'
class Inherited 1 1 'new Inherited' 'invokespecial Inherited/<init>()V'
class Stack 1 1 "$out" iconst_1 dconst_1 d2i iadd 'invokevirtual java/io/PrintStream/println(I)V'
class Both 1 1 iconst_1 istore_1 lconst_1 'lstore 4'
class Arguments 1 0 iconst_1 istore_2
class Sound 1 1 aload_0 'invokevirtual [Ljava/lang/String;/clone()Ljava/lang/Object;' \
    'invokevirtual java/lang/Object/toString()Ljava/lang/String;' \
    'invokevirtual java/lang/String/getClass()Ljava/lang/Class;' pop 'getstatic java/util/jar/JarFile/OPEN_READ I' pop
jasmin ./*.j >/dev/null

rejects Result NoSuchMethodError 'at:     pc 4,' 'near:   java/io/PrintStream.println(J)V'
rejects Argument NoSuchMethodError 'near:   Argument.twice(I)I'
rejects Spelling NoSuchMethodError 'near:   Spelling.twice(I)I'
rejects Type NoSuchFieldError 'near:   java/lang/System.out:Ljava/io/PrintStream;'
rejects Package NoClassDefFoundError 'near:   java/util/Scanner'
rejects Static IncompatibleClassChangeError 'Static.count:I is not static' getfield
rejects Interface IncompatibleClassChangeError invokeinterface
rejects Private IllegalAccessError 'private java/lang/String.hash:I'
rejects Final IllegalAccessError 'is final'
rejects Abstract InstantiationError 'java/lang/Number is abstract'
rejects Inherited NoSuchMethodError 'has no method <init>()V'
rejects Stack VerifyError 'Raise max_stack to 4 ('
rejects Both VerifyError 'Raise max_stack to 2 and max_locals to 6 ('
rejects Arguments ClassFormatError 'Arguments.main(String[]): the arguments take 1 local' '.limit locals 3'
"${minijvm[@]}" --check Sound.class >out || fail "a sound class was rejected"

"${minijvm[@]}" Result >out 2>&1 || true
says 'Hint: ' 'near:   java/io/PrintStream.println(J)V'
"${minijvm[@]}" Arguments >out 2>&1 || true
says '.limit locals 3'

"${minijvm[@]}" --list --types --method=main Stack.class >out
says '| stack [java.io.PrintStream]   locals 0: java.lang.String[]' '!! Stack.main(String[]): the stack grows'
[ "$(grep -c '| stack' out) $(grep -c twice out)" = "2 0" ] || fail "types past the fault, or another method"
"${minijvm[@]}" --list --method=absent Stack.class >out 2>&1 && fail "a missing method was not reported"
says 'there is no method absent'
