#!/bin/bash
# Usage: run.sh MINIJVM JDK. Tests --list and --hex as commands.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
minijvm=$(realpath "$1")
export JAVA_HOME=$2 LC_ALL=C.UTF-8
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Usage: expect STATUS TEXT ARGUMENT...
expect() {
    local status=0
    "$minijvm" "${@:3}" >out 2>&1 || status=$?
    if [ "$status" != "$1" ] || ! grep -qaF -- "$2" out; then
        echo "FAILED: minijvm ${*:3} gave status $status, and should give $1 and say: $2"
        tail -5 out
        exit 1
    fi
}

javac() {
    "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8 "$@" 2>log || { cat log && false; }
}

javac -g -parameters -d classes "$here/Tour.java" "$here"/../../java-tests/{bytecode,classes,errors}/*.java
javac -d module "$here"/module/module-info.java "$here"/module/tour/*/*.java
"$JAVA_HOME/bin/jar" --create --file tour.jar --main-class tour.inside.Provider --module-version 1.2 -C module .
if [[ $("$JAVA_HOME/bin/javap" -version) == 17* ]]; then
    "$here/compare.sh" "$minijvm" "$JAVA_HOME" classes tour.jar jrt:/java.base/module-info java.lang.Double
    for private in '' -p; do
        diff <("$JAVA_HOME/bin/javap" -c $private classes/Tour*.class java.util.HashMap) \
            <("$minijvm" --list -c $private classes/Tour*.class java.util.HashMap) >out || { head out && false; }
    done

    # Prints the lines of the manual's tour that are no longer true.
    javac -g -d . "$here/../../examples/JavapTest.java"
    grep -E '^[0-9a-f]{6} ' "$here/../../docs/class-files.md" | tr -s ' ' |
        grep -vxFf <("$minijvm" --hex JavapTest | tr -s ' ') && exit 1
fi

expect 0 "interface Tour\$Shape" -cp classes --list Tour.Shape
expect 0 'public final class java.lang.String' --list java.lang.String
expect 0 'provides_with_index[0]' --hex tour.jar
expect 0 '</script><img src=x onerror=alert(1)>\u001b[31m\u0000é😀?\u202e' --hex classes/Tour.class
expect 1 'class not found: Absent' --list Absent
expect 1 'name a class' --hex
expect 1 'would overwrite' --hex=classes/Tour.class classes
ln -s classes/Tour.class link.html
cp tour.jar renamed
expect 1 'would overwrite' --hex=link.html classes
expect 1 'would overwrite' --hex=renamed renamed
HOME=$JAVA_HOME expect 0 'Checked' --java-home=~/ --check classes/Tour.class
HOME=$work "$minijvm" --hex=~/home.html classes/Tour.class
test -s home.html
expect 0 'Constant pool:' --list -c -v -p classes/Tour.class
cp tour.jar 'the tour.jar'
expect 0 'Checked 1 class' --check 'the tour.jar!/tour/inside/Provider.class'
expect 0 'class tour.inside.Provider' --list "jar:file://$work/the%20tour.jar!/tour/inside/Provider.class"
expect 1 'no class files in' --list 'tour.jar!/Absent.class'
expect 0 '</html>' --hex=- classes/Tour.class
touch Sum.j
expect 1 'this is source code' --check Sum.j
expect 1 'cannot write absent/page.html' --hex=absent/page.html classes/Tour.class

{ head -c 7 classes/Tour.class && printf '\377' && tail -c +9 classes/Tour.class; } >future.class
expect 0 'major version: 255' --list future.class
head -c 13 classes/Tour.class >cut.class
expect 1 'Constant pool:' --list cut.class
expect 1 'cut.class: at offset 13 (0xd): the file ends too soon' --hex cut.class
cat classes/Tour.class cut.class >long.class
expect 1 'the file has 13 more bytes' --list long.class
expect 1 'does not start with CA FE BA BE' --hex "$here/run.sh"
