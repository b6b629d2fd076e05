#!/bin/bash
# Classes that the VM reads itself have the loader, package, code source and resources that they have under java.
# shellcheck source=tests/snapshot/common.sh
. "$(dirname "$0")/common.sh"

as_java() {
    local share
    "$JAVA_HOME/bin/java" "$@" >expected 2>&1 || echo "status $?" >>expected
    for share in auto off; do
        "$vm" -Xshare:$share "$@" >actual 2>&1 || echo "status $?" >>actual
        diff expected actual || fail "-Xshare:$share $*"
    done
}

# Usage: pack JAR MANIFEST FILE...
pack() {
    printf '%b\n' "$2" >manifest
    local jar=$1 file members=()
    for file in "${@:3}"; do members+=(-C "$classes" "$file"); done
    "$JAVA_HOME/bin/jar" --create --file "$jar" --manifest manifest "${members[@]}"
}

mkdir 'odd #%é' 'two words'
pack 'two words/lib.jar' 'Implementation-Version: 2\n\nName: lib/\nSpecification-Title: Lib' lib
pack sealed.jar 'Sealed: true' lib/First.class lib/Second.class
pack app.jar 'Main-Class: app.Main\nImplementation-Version: 1\nClass-Path: two%20words/lib.jar' app/Main.class app/Incomplete.class
pack signed.jar 'Created-By: the test' lib/First.class
"$JAVA_HOME/bin/keytool" -genkeypair -keystore keys -storepass public -alias test -keyalg EC -dname CN=test 2>/dev/null
"$JAVA_HOME/bin/jarsigner" -keystore keys -storepass public signed.jar test >/dev/null
cp -r "$classes"/{app,lib} 'odd #%é'

as_java -cp "$classes" app.Main lib.First lib.Second lib.Absent
as_java -cp 'missing:odd #%é' app/Main lib.Second lib.First
as_java -jar app.jar lib.First lib.Second
as_java -cp "sealed.jar:$classes" app.Main lib.Second lib.First lib.Third
as_java -cp "sealed.jar:$classes" app.Main lib.Third lib.First
as_java -cp "signed.jar:$classes" app.Main lib.First lib.Third
as_java -cp "signed.jar:$classes" app.Main lib.Third lib.First
as_java -cp app.jar app.Incomplete

# Resources are found in the same places and the same order.
mkdir -p notes/texts versioned/META-INF/versions/11/texts versioned/texts elsewhere
touch notes/texts/{all,'two words',é} versioned/texts/all versioned/META-INF/versions/11/texts/{all,new}
classes=notes pack first.jar 'Class-Path: second.jar notes/ absent.jar' texts
classes=versioned pack second.jar 'Multi-Release: true\nClass-Path: first.jar' texts META-INF
classes=notes pack dotted.jar "Class-Path: $work/elsewhere/../second.jar" texts/all
ln -s ../first.jar elsewhere/link.jar
ln -s ../second.jar elsewhere/second.jar
for path in first.jar second.jar:notes:notes elsewhere/link.jar:first.jar dotted.jar missing:manifest:second.jar 'odd #%é'; do
    as_java -cp "$classes:$path" app.Resources texts/all texts/new texts texts/ 'texts/two words' texts/é /texts/all \
        texts/../texts/all '' META-INF/MANIFEST.MF lib/First.class absent
    grep -q '^lib/First.class: file:' actual || fail "nothing is found on $path"
done
as_java -cp "$classes" --add-opens java.base/jdk.internal.loader=ALL-UNNAMED app.Resources texts/all +first.jar texts/all

# From JDK 21 on, System.exit is logged, which the VM spares itself when nothing could be listening.
mkdir -p finder/META-INF/services
echo app.Exit >finder/META-INF/services/java.lang.System\$LoggerFinder
printf 'handlers=java.util.logging.ConsoleHandler\njava.util.logging.ConsoleHandler.level=ALL\n.level=ALL\n' >logging.properties
as_java -cp "$classes" app.Exit
as_java -cp "$classes:finder" app.Exit
as_java -cp "$classes" -Djava.util.logging.config.file=logging.properties -Djava.util.logging.SimpleFormatter.format=%5\$s%n app.Exit
