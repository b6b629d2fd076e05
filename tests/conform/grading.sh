#!/bin/bash
# Grading takes submissions as course sites export them, gives each kind of failure its verdict, and keeps names text.
# shellcheck source=tests/conform/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
export LC_ALL=C.UTF-8

# Usage: rows ROW...; the sheet has each.
rows() {
    cp marks.csv out
    says "$@"
}

# Usage: assembly PATH CLASS INSTRUCTION...
assembly() {
    mkdir -p "$(dirname "$1")"
    printf '%s\r\n' ".class public $2" '.super java/lang/Object' '.method public static main([Ljava/lang/String;)V' \
        '.limit stack 3' '.limit locals 1' 'getstatic java/lang/System/out Ljava/io/PrintStream;' "${@:3}" return >"$1"
    printf '.end method' >>"$1"
}
print='invokevirtual java/io/PrintStream/println(I)V'

mkdir tests
printf '\xef\xbb\xbf5\r\n' >tests/sum.expected
printf '2\r\n' >tests/sum.stdin
printf '"* *" 3\r\n' >tests/sum.args
sum='System.out.println(new java.util.Scanner(System.in).nextInt() + Integer.parseInt(args[1]) + args[0].length() - 3);'

program 'class/Zoë Ñ_12_assignsubmission_file/hw 1/src/app/Sum.java' "$sum" $'\xef\xbb\xbfpackage app;\r'
program mac/hw/Main.java "$sum"
program mac/hw/Scratch.java ''
mkdir -p mac/__MACOSX/hw class/nested
echo junk >mac/__MACOSX/hw/._Main.java
jar -cMf class/mac.zip -C mac .
cp class/mac.zip class/nested/upload.ZIP
javac -d classes mac/hw/*.java
jar -cfe class/jar.jar Scratch -C classes .
program class/stale/Main.java 'System.out.println(4);'
cp -r classes class/stale/bin
cp -r classes class/compiled
program 'class/=cmd;@x,"q"/Main.java' 'int six = 6; System.out.println("<script>" + six);'
program class/typo/Main.java 'int i = "";'
program class/throws/Main.java 'System.out.println(5); throw new IllegalStateException("no");'
program class/exits/Main.java 'System.out.println(5); System.exit(124);'
program class/spins/Main.java 'for (int i = 0; ; i++) {}'
program class/sleeps/Main.java 'Thread.sleep(600000);'
program class/hoards/Main.java 'for (var all = new java.util.ArrayList<int[]>(); ; ) all.add(new int[99999]);'
program class/floods/Main.java 'for (;;) System.out.println("x".repeat(999));'
assembly class/assembled/a.j Five iconst_5 "$print"
assembly class/unverified/a.j Five fconst_1 "$print"
assembly class/unlinked/a.j Five iconst_5 'invokevirtual java/io/PrintStream/println(I)I'
assembly class/misspelt/a.j Five iconst_55
mkdir class/empty class/cut
head -c 100 classes/Main.class >class/cut/Main.class
head -c 100 class/mac.zip >class/broken.zip
touch class/grades.pdf
mkdir -p escape/xx/xx
cp classes/Main.class escape/xx/xx
jar -cM0 -C escape xx/xx/Main.class | LC_ALL=C sed 's|xx/xx/|../../|g' >class/escape.zip

conform 1 --grade=tests class --csv=marks.csv --feedback=feedback --junit=marks.xml \
    --max-steps=100000 --memory=16m --timeout=3 --output-limit=64k
says '1 of 1  mac' '0 of 1  spins: 1 step limit' 'Not graded, since it is no folder, zip, jar or program: grades.pdf' \
    '22 of 22 submissions graded'
rows submission,test,verdict,steps,detail 'Zoë Ñ_12_assignsubmission_file,sum,passed,' mac,sum,passed nested,sum,passed \
    compiled,sum,passed 'assembled,sum,passed,4,' exits,sum,passed \
    'jar,sum,wrong output,1,"line 1: expected ""5"", got no more output"' 'stale,sum,wrong output,4,' \
    "\"'=cmd;'@x,\"\"q\"\"\",sum,wrong output" 'typo,sum,compile error,,./Main.java:2: error: incompatible types' \
    'throws,sum,exception,8,java.lang.IllegalStateException: no' 'spins,sum,step limit,100000,' sleeps,sum,time-out \
    'hoards,sum,out of memory' 'floods,sum,too much output' 'unverified,sum,verify error' 'cut,sum,verify error' \
    'escape,sum,compile error,,"it has no' \
    'unlinked,sum,link error,3,' 'misspelt,sum,compile error' 'empty,sum,compile error' 'broken,sum,compile error,,"broken.zip: '
ls cache/grading/minijvm/*.snapshot >/dev/null || fail "there is no snapshot, so every run boots the JDK"
xmllint --noout marks.xml
cat marks.xml feedback/{index.html,scores.csv} feedback/pages/=* >out
says 'type="step limit"' 'type="verify error"' 'href="pages/Zo%C3%AB%20' 'mac,1,1,1' '+ &#60;script&#62;6' 'bipush 6' 'six = 6'
! grep -q '<script' out || fail "a program's output became markup"

# A compilers course: a program for each test, and a compiler in each submission.
mkdir course
echo 1 | tee course/one.expected >course/one.tiny
echo 2 | tee course/two.expected >course/two.tiny
assembly made/flat/one.j Main iconst_1 "$print"
assembly made/flat/two.j Main iconst_2 "$print"
program made/folders/one/Main.java 'System.out.println(1);'
program made/folders/Helper.java ''
conform 1 --grade=course made --csv=marks.csv
rows flat,one,passed flat,two,passed folders,one,passed 'folders,two,compile error,,"there is no program for this test'

assembly template Main 'bipush VALUE' "$print"
mkdir -p compilers/{prints,crashes}
cp template compilers/prints
script compilers/prints/compile 'sed "s/VALUE/$(cat "$1")/" template; echo'
script compilers/crashes/compile 'echo unknown token >&2; exit 3'
program compilers/writes/Compiler.java 'java.nio.file.Files.writeString(java.nio.file.Path.of("Out.java"),
    "class Out { public static void main(String[] a) { System.out.println(1); } }");'
script compilers/writes/compile 'exec java Compiler "$@"'
conform 1 --grade=course --compiler='./compile {}' compilers --csv=marks.csv
rows prints,one,passed prints,two,passed writes,one,passed 'writes,two,wrong output' \
    'crashes,one,compile error,,the compiler exited with status 3'

jar -cMf export.zip made
conform 1 --grade=course export.zip
says '2 of 2  flat'
conform 2 --grade=course made --csv=template
conform 2 --grade=made course
conform 2 --csv=marks.csv made
