#!/bin/bash
# minijvm --home: its commands run on minijvm, on the JDK that it was made from, and it writes only in its own folder.
# Usage: home.sh MINIJVM JDK
set -uo pipefail
# shellcheck source=tests/support/output.sh
source "$(dirname "$(realpath "$0")")/../support/output.sh"
minijvm=$(realpath "$1")
jdk=$(realpath "$2")
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache JAVA_HOME=$jdk
unset CLASSPATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS

cat >Where.java <<'END'
public class Where {
    public static void main(String[] args) throws Exception {
        String home = System.getProperty("java.home");
        System.out.println(System.getProperty("java.vm.name") + " in " + home + " with " + args.length);
        if (args.length > 0)
            new ProcessBuilder(home + "/bin/java", "-cp", "classes", "Where").inheritIO().start().waitFor();
    }
}
END

home=$("$minijvm" --home)
[[ $home == "$work"/data/minijvm/* ]] || fail "the home is $home"
[[ $(JAVA_HOME=$home "$minijvm" --home) == "$home" ]] || fail "a home was made of the home"

exits 0 "$home/bin/javac" -J-Xmx200m -J-showversion -d classes Where.java
says minijvm
exits 0 env JAVA_HOME=/nowhere PATH=/nowhere "$home/bin/java" -cp classes Where 'one argument'
says "minijvm in $home with 1" "minijvm in $home with 0"
mkdir lib
exits 0 "$home/bin/jar" --create --file lib/where.jar --main-class Where -C classes .
exits 0 "$home/bin/javap" -cp 'lib/*' Where
says "void main"
exits 0 env CLASSPATH='lib/*' JDK_JAVA_OPTIONS=-only-for-java "$home/bin/javap" Where
says "void main"
exits 1 "$home/bin/javac" -J -Xmx200m
says "-J option"
ln -s "$home/bin/java" linked
exits 0 ./linked -jar lib/where.jar
says "minijvm in $home"

# A folder of the user's choice, and a minijvm whose path no script's first line can hold.
mkdir "it's mine"
cp "$minijvm" "it's mine/minijvm"
exits 0 "it's mine/minijvm" --home="new/a home"
exits 0 "new/a home/bin/java" -cp classes Where
says "minijvm in $work/new/a home"

exits 1 "$minijvm" --home=classes
says "neither empty nor a home"
[[ $(ls -A classes) == Where.class ]] || fail "a file was written in a folder that is not a home"
exits 1 "$minijvm" --home elsewhere
says "--home=elsewhere"
rm -r "${home:?}/bin"
ln -s "$work/lib" "$home/bin"
exits 1 "$minijvm" --home
[[ $(ls -A lib) == where.jar ]] || fail "a file was written through a link"
