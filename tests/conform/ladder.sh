#!/bin/bash
# Each rung needs only what lower ones have shown, minijvm climbs them all, and a fault is laid on its instruction.
# shellcheck source=tests/conform/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"
minijvm=$(dirname "$runner")/minijvm

conform 0 --ladder --verbose
says 'Of 202 instructions: 202 pass, 0 fail, 0 not reached.'

# From the class files: what each rung is the first to need, apart from its own instruction, which it must have.
awk '$1 == "PASS" { rung = $2; gsub(/ladder\/|:/, "", rung); subject = tolower(rung); sub(/part[0-9]+$/, "", subject) }
    $1 == "needs:" && rung != "JavapTest" {
        news = ""
        has_subject = subject == "initialisation" || subject == "threads"
        for (i = 2; i <= NF; i++) {
            has_subject += $i == subject
            if ($i != subject && !shown[$i]++)
                news = news " " $i
        }
        shown[subject]++
        if (news != "" || !has_subject)
            print rung ":" news (has_subject ? "" : " LACKS ITS INSTRUCTION")
    }' out >first_needs
diff - first_needs >out <<'END' || fail "a rung needs more than it should"
Iconst_0: getstatic java/lang/System.out:Ljava/io/PrintStream; invokevirtual java/io/PrintStream.println:(I)V
L2i: i2l
D2i: i2d
F2i: i2f
Arraylength: newarray
New: invokespecial java/lang/Object.<init>:()V
Athrow: java/lang/RuntimeException.<init>:()V handlers
AthrowPart3: java/lang/NullPointerException
IdivPart2: java/lang/ArithmeticException
IaloadPart3: java/lang/ArrayIndexOutOfBoundsException
AastorePart3: java/lang/ArrayStoreException
NewarrayPart2: java/lang/NegativeArraySizeException
CheckcastPart2: java/lang/ClassCastException
Initialisation: <clinit>
InitialisationPart2: java/lang/ExceptionInInitializerError java/lang/NoClassDefFoundError
Monitorenter: monitorexit
Threads: java/lang/Thread java/lang/Thread.<init>:(Ljava/lang/Runnable;)V java/lang/Thread.start:()V java/lang/Thread.join:()V
MonitorenterPart3: java/lang/Thread.join:(J)V
END

# This VM's i2s extends with zeros, its dmul loses the sign of zero, and it has no i2l at all.
script faulty "case \$3 in
I2s) $(printf %q "$minijvm") \"\$@\" | awk '{ print (\$1 + 65536) % 65536 }' ;;
DmulPart2) $(printf %q "$minijvm") \"\$@\" | sed '13s/-1/1/' ;;
L2i | I2l) echo '<no i2l>' >&2; exit 1 ;;
*) exec $(printf %q "$minijvm") \"\$@\" ;;
esac"
conform 1 --ladder --vm=./faulty --page=ladder.html --junit=ladder.xml
says 'Mend next: i2s' 'JVMS 6.5, i2s' 'operands: -7' 'expected: -7' 'got:      65529' \
    'operands: 7d, -0d' 'expected: -0' 'Of 202 instructions: 198 pass, 3 fail, 1 not reached.'
grep -qE '^.*i2l +not reached' out || fail "a rung that rests on a failed one was blamed"
shown=$(sed -n 's/^ *right: *//p' out)
sh -c "$shown" >out 2>&1
says 'i2s' '[-7]'
xmllint --noout ladder.xml
cp ladder.html out
says 'Mend next: i2s' '<b>iadd</b> passes' '&#60;no i2l&#62;'

conform 1 --ladder --vm=./faulty --fail-fast --jobs=1
says 'Mend next: i2s' ' 1 failed'

conform 2 --ladder --page=faulty
conform 2 --ladder --random=1
conform 2 --ladder .
