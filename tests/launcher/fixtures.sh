#!/bin/bash
# Usage: fixtures.sh JDK FOLDER. Fills FOLDER with all that the tables of commands name.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
bin=$(realpath "$1")/bin
rm -rf "$2"
mkdir -p "$2"
cd "$2"

"$bin/java" -XX:TieredStopAtLevel=1 "$here/Fixtures.java" "$here/sources"
cp -r "$here/sources/single" .
cp -r build 'with space/'
cp -r build 'übung'
cp app.jar 'übung/größe.jar'
ln -s build linked
mkdir elsewhere
ln -s ../chained.jar elsewhere/link.jar
{ printf '#!/bin/sh\nexec java -jar "%s"\n' "\$0" && cat app.jar; } >script.jar
head -c 300 app.jar >cut.jar
{ echo '#!/usr/bin/java --source 17' && cat single/Hello.java; } >single/script
echo 'class Faulty { int x = ; }' >single/Faulty.java

"$bin/keytool" -genkeypair -keystore keys.p12 -storepass testing -alias test -keyalg EC -dname CN=test 2>/dev/null
"$bin/jarsigner" -keystore keys.p12 -storepass testing -signedjar signed.jar app.jar test >/dev/null
cp signed.jar tampered.jar
"$bin/jar" -uf tampered.jar -C preview Show.class

printf -- '-cp build\n-Da=1 # a comment\n"-Db=two words"\nShow property:a\n' >whole.args
printf -- '-cp\r\n"with space/build"\r\n' >crlf.args
printf -- '-Da="one\\\n    two\\tthree" -Db=back\\slash '"'-Dc=it\"s'" >quotes.args
: >empty.args

# Stand-ins for other JDKs: one too old, a future one that works, and one that does not.
mkdir -p jdk-8 jdk-99 jdk-broken/lib
echo 'JAVA_VERSION="1.8.0_402"' >jdk-8/release
echo 'JAVA_VERSION="99"' | tee jdk-99/release >jdk-broken/release
ln -s "$bin"/../{conf,lib} jdk-99
ln -s "$bin/../lib/modules" jdk-broken/lib
: >jdk-broken/lib/libjava.so
