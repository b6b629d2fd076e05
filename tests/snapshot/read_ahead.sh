#!/bin/bash
# What is read ahead never takes the place of a jar's own bytes, and no reading list can do harm.
# shellcheck source=tests/snapshot/common.sh
. "$(dirname "$0")/common.sh"

# Only a program with a megabyte of classes gets a list. This one waits, so that the other thread can get ahead.
{
    padding=$(printf 'a%.0s' {1..40000})
    for i in {1..40}; do echo "class Filler$i { static String text = \"$padding\"; }"; done
    echo 'class Marked { public String toString() { return "mark-1"; } }'
} >Library.java
cat >Main.java <<'END'
import java.net.*;
import java.nio.file.*;
public class Main {
    public static void main(String[] args) throws Exception {
        Thread.sleep(100);
        if (args.length > 0)
            Files.write(Path.of("library.jar"), Files.readAllBytes(Path.of(args[0])));
        ClassLoader loader = new URLClassLoader(new URL[] {Path.of("library.jar").toUri().toURL()});
        try {
            for (int i = 1; i <= 40; i++)
                Class.forName("Filler" + i, true, loader);
            var constructor = loader.loadClass("Marked").getDeclaredConstructor();
            constructor.setAccessible(true);
            System.out.println(constructor.newInstance());
        } catch (LinkageError | ClassNotFoundException error) {
            System.out.println(error.getClass().getSimpleName());
        }
    }
}
END
"$JAVA_HOME/bin/javac" -d library Library.java
"$JAVA_HOME/bin/javac" -d app Main.java

# Usage: pack JAR SED_COMMAND [OPTION]. The command changes Marked.
pack() {
    rm -rf copy && cp -r library copy
    LC_ALL=C sed -i "$2" copy/Marked.class
    "$JAVA_HOME/bin/jar" -c -M "${@:3}" -f "$1" -C copy .
}
pack first.jar ''
pack second.jar s/mark-1/mark-2/
pack stored.jar s/mark-1/mark-3/ -0
pack malformed.jar 's/toString/to;tring/'
pack renamed.jar 's/Marked/Masked/'

# Usage: prints EXPECTED JAR [JAR_TO_COPY_IN_WHILE_RUNNING]
prints() {
    cat "$2" >library.jar && touch -d 2020-01-01 library.jar
    [ "$("$vm" -cp "$path" Main "${@:3}" 2>&1)" = "$1" ] || fail "$path, with ${*:2}: not $1"
}
# A list that has served well is not written again. On a busy machine that may take a few runs.
settles() {
    local before
    for _ in {1..10}; do
        before=$(stat -c %i,%y "$list")
        prints mark-1 first.jar
        [ "$(stat -c %i,%y "$list")" != "$before" ] || return 0
    done
    [ "$(nproc)" = 1 ] || fail "$path: nothing is read ahead"
}

# The application loader finds the classes in the first way, and the URLClassLoader in the second.
for path in app:library.jar app; do
    rm -rf "$cache"
    prints mark-1 first.jar
    list=$(echo "$cache"/*.readings)
    settles
    prints mark-2 second.jar
    prints mark-3 stored.jar
    prints ClassFormatError malformed.jar
    prints NoClassDefFoundError renamed.jar
    settles
    prints mark-2 first.jar second.jar
done

mkfifo pipe.jar
for spoilt in '' x '\0' 'file:\0Marked' "file:$work/pipe.jar\\0Marked\\0" 'none\0Marked\0java.base\0\0\0../x\0' \
    "file:$work/second.jar\\0A\\0\\0B\\0\\0C\\0\\0Marked\\0"; do
    for notes in '' '\0\0\0\0\0\0\0\0' '\0001\0\0\0\0\0\0\0x'; do
        printf '%b%b' "$notes" "$spoilt" >"$list"
        prints mark-1 first.jar
    done
done
rm "$list"
"$vm" -Xshare:off -cp app Main >/dev/null
[ ! -e "$list" ] || fail "-Xshare:off keeps a list"
