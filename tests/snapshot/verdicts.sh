#!/bin/bash
# A kept verdict never outlives a change to the class, to a class that it relied on, or to their jar.
# shellcheck source=tests/snapshot/common.sh
. "$(dirname "$0")/common.sh"

# The first 64 KB of a run's classes are always checked, so Padding comes first.
mkdir p
{
    echo "class Padding { static String a = \"$(printf 'a%.0s' {1..40000})\", b = \"$(printf 'b%.0s' {1..40000})\"; }"
    for i in {1..20}; do echo "class Filler$i {}"; done
    echo 'class User extends p.Base {
        static int mark() { return 0x1234; }
        static Shape widen(Square square) { return square; }
        static int peek(p.Base other) { return other.size; }
    }
    public class Main {
        public static void main(String[] args) throws Exception {
            Class.forName("Padding");
            for (int i = 1; i <= 20; i++) Class.forName("Filler" + i);
            try {
                System.out.println(User.mark());
            } catch (LinkageError error) {
                System.out.println(error.getClass().getSimpleName());
            }
        }
    }'
} >Main.java
echo 'package p; public class Base { public int size; }' >p/Base.java
echo 'class Shape {} class Other {} class Block extends Shape {} class Square extends Block {}' >Shapes.java
"$JAVA_HOME/bin/javac" -d sound Main.java Shapes.java p/Base.java
sed -i 's/public int/protected int/' p/Base.java
sed -i 's/extends Shape/extends Other/' Shapes.java
"$JAVA_HOME/bin/javac" -d changed Shapes.java p/Base.java

# Usage: prints EXPECTED COMMAND...; the command changes a copy of the sound classes. Times never change.
prints() {
    rm -rf app && cp -r sound app && "${@:2}"
    find app -exec touch -d 2020-01-01 {} +
    [ "$path" = app ] || { "$JAVA_HOME/bin/jar" -c -M -0 -f app.jar -C app . && touch -d 2020-01-01 app.jar; }
    [ "$("$vm" -cp "$path" Main 2>&1)" = "$1" ] || fail "$path, after ${*:2}: not $1"
}
replace_bytes() { LC_ALL=C sed -i "s/$1/$2/" app/User.class; }
loaded() { "$vm" -verbose:class -cp "$path" Main 2>&1 | grep 'source: file:'; }

for path in app.jar app; do
    rm -rf "$cache"
    prints 4660 true
    file=$(echo "$cache"/*.verdicts)
    written=$(stat -c %i,%y "$file")
    prints 4660 true
    [ "$(stat -c %i,%y "$file")" = "$written" ] || fail "$path: the verdicts were not used"
    prints VerifyError replace_bytes '\x11\x12\x34\xac' '\x11\x12\x34\xb0'
    prints ClassFormatError replace_bytes peek 'pe;k'
    prints VerifyError cp changed/Block.class app
    prints VerifyError cp changed/p/Base.class app/p
    prints NoClassDefFoundError rm app/Shape.class
    prints 4660 true
done

with_verdicts=$(loaded)
rm "$file"
[ "$(loaded)" = "$with_verdicts" ] || fail "verdicts change the order of loading"

overwrite() { printf 'spoilt' | dd of="$file" bs=1 seek=100 conv=notrunc status=none; }
for spoil in overwrite "truncate -s 200 $file" "truncate -s 0 $file" "chmod g+w $file"; do
    $spoil
    spoilt=$(stat -c %i "$file")
    prints 4660 true
    [ "$(stat -c %i "$file")" != "$spoilt" ] || fail "the file was trusted after $spoil"
done
rm "$file"
"$vm" -Xshare:off -cp app Main >/dev/null
[ ! -e "$file" ] || fail "-Xshare:off keeps verdicts"
