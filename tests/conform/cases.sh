#!/bin/bash
# The forms that a case may have, the matrix, and the cache.
# shellcheck source=tests/conform/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
program t/Echo.java 'System.out.println(System.in.read() + System.getProperty("p")); System.exit(4);' \
    '// options: -Dp=!'
printf A >t/Echo.stdin
program t/app/shop/Main.java 'System.out.println(shop.parts.Part.NAME);' 'package shop;'
mkdir t/app/shop/parts
echo 'package shop.parts; public class Part { public static String NAME = "bolt"; }' >t/app/shop/parts/Part.java

conform 0 --record t
[ "$(cat t/Echo.expected t/Echo.status t/app.expected)" = $'65!\n4\nbolt' ] || fail "the wrong results were recorded"
conform 0 --vm=java --reference=false t
says '2 passed'
echo 66 >t/Echo.expected
conform 1 --vm=java --filter=Echo t
says '0 passed, 1 failed'

# A licence before the options, an editor's line ends, links that lead back, and a case named twice.
program e/Saved.java 'System.out.println(System.getProperty("p"));' $'/* Licence */\r\n\r\n// options: -Dp=1\r'
printf '\xef\xbb\xbf1\r\n' >e/Saved.expected
ln -s . e/here
ln -s ../e e/again
script one 'echo 1'
conform 0 --vm=java --reference=./one e e/Saved.java e/
says '1 passed'
script own_marks 'cat e/Saved.expected'
conform 1 --vm=./one --reference=./own_marks e
says 'wrong output'

program m/Old.java ''
program m/New.java 'var later = 1;'
script quiet 'echo "$1" >>modes'
script counts 'echo >>reference_runs'
matrix=(--vm=./quiet --reference=./counts "--release=8,11" "--debug-info=off,on" "--mode=default,-Xone" m)
conform 0 --verbose "${matrix[@]}"
says 'SKIP m/New (release 8)' 'PASS m/New (release 11, -g, -Xone)' '12 passed, 0 failed, 4 skipped'
[ "$(grep -c -- -Xone modes)" = 6 ] || fail "the mode did not reach the VM"

for shard in 1 2 3; do
    conform 0 --verbose --shard=$shard/3 "${matrix[@]}"
    grep -E '^(PASS|SKIP)' out | cut -d: -f1 >>shared
done
[ "$(sort -u shared | wc -l) $(wc -l <shared)" = "16 16" ] || fail "the shards do not hold each test once"

[ "$(wc -l <reference_runs)" = 6 ] || fail "an unchanged case ran on the reference again"
program m/Old.java 'int changed;'
conform 0 --vm=./quiet --reference=./counts --release=8 m
[ "$(wc -l <reference_runs)" = 7 ] || fail "a changed case did not run on the reference"

# Each run has an empty folder of its own, and still finds what --vm names here.
program s/Writes.java 'System.out.println(new java.io.File("made").createNewFile());'
echo -Dunused=1 >vm.options
conform 0 '--vm=bash -c "exec java \"@\$0\" \"\$@\"" vm.options' s
[ ! -e made ] || fail "a case wrote in the caller's folder"

conform 0 --coverage t
says 'getstatic' 'Methodref' 'missing:'
