#!/bin/bash
# Limits on memory, HotSpot's options, odd runtimes and ill-mannered libraries.
# Usage: surroundings.sh MINIJVM JDK CLASS_FOLDER TOPIC
set -uo pipefail
# shellcheck source=tests/support/output.sh
source "$(dirname "$(realpath "$0")")/../support/output.sh"
minijvm=$(realpath "$1")
JAVA_HOME=$(realpath "$2")
CLASSPATH=$(realpath "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export JAVA_HOME CLASSPATH XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8
ulimit -c 0

# Usage: prints TEXT ARGUMENT...
prints() {
    exits 0 timeout -s KILL 30 "$minijvm" "${@:2}"
    says "$1"
}

has_no_c_stack() {
    ! grep -q '\[0x' out || fail "a C stack was printed"
}

topic_limits() {
    (ulimit -v 8000000 && prints "2000 threads" Surroundings threads 2000) || exit
    (ulimit -v 1000000 && prints "limit 490 MB" -XX:MaxRAM=8g Surroundings limit) || exit
    (ulimit -v 1000000 && prints "caught in fillHeap" Surroundings fill 100000) || exit
    (ulimit -v 1000000 && prints "deep enough" Surroundings deep $((64 << 20)) 1000000) || exit
    (ulimit -d 1000000 && prints "800 threads" -Xmx64m Surroundings threads 800) || exit
    (ulimit -d 200000 && prints refused Surroundings threads 800) || exit
    (ulimit -d 100000 && exits 1 "$minijvm" -Xmx1g Surroundings fill 100000) || exit
    says "ulimit"
    has_no_c_stack
}

topic_options() {
    prints "limit 256 MB" -XX:MaxRAM=1g Surroundings limit
    prints "limit 768 MB" -XX:MaxRAM=1g -XX:MaxRAMPercentage=75.0 Surroundings limit
    prints "limit 512 MB" -XX:MaxRAM=1g -XX:MaxRAMFraction=2 Surroundings limit
    prints "limit 64 MB" -XX:MaxRAM=128m Surroundings limit
    prints "limit 126 MB" -XX:MaxRAM=300m Surroundings limit
    prints "limit 40 MB" -verify -ms8m -mx40m -ss2m Surroundings limit
    prints "deep enough" -XX:ThreadStackSize=65536 Surroundings deep 0 1000000
    prints "trace of 5 frames" -XX:MaxJavaStackTraceDepth=5 Surroundings trace
    prints "trace of 2000 frames" -XX:MaxJavaStackTraceDepth=2000 Surroundings trace
    prints "trace of all frames" -XX:MaxJavaStackTraceDepth=0 Surroundings trace
    prints "trace of 0 frames" -XX:-StackTraceInThrowable Surroundings trace
    prints "same box true" -XX:AutoBoxCacheMax=1000 Surroundings boxes
    prints "limit" --no-such-option -XX:+IgnoreUnrecognizedVMOptions Surroundings limit
    prints "-Xlog:gc is ignored" -Xlog:gc Surroundings limit
    prints "limit" -XX:+UseG1GC -XX:-PrintGC -Xlog:disable -Xmn8m Surroundings limit
    [ "$(wc -l <out)" = 1 ] || fail "mere tuning got a warning"
    exits 1 "$minijvm" -XX:MaxRAMPercentage=150 Surroundings limit
    says "from 0 to 100"

    printf -- '-Dgreeting="hello there"\r\n-XX:Flags=flags\r\n' >options
    printf '# a comment\nMaxHeapSize=48m\n+UseG1GC\n' >flags
    prints "greeting is hello there" -XX:VMOptionsFile=options Surroundings property greeting
    prints "limit 48 MB" -XX:VMOptionsFile=options Surroundings limit
    echo -XX:VMOptionsFile=loop >loop
    exits 1 "$minijvm" -XX:VMOptionsFile=loop Surroundings limit
    says "may not name another"

    printf '#!%s --source 17\nclass S { public static void main(String[] a) { System.out.println(a[0]); } }' \
        "$minijvm" >script
    chmod +x script
    exits 0 ./script "a script"
    says "a script"
}

topic_memory() {
    for size in 1 300 1048576; do
        prints "caught in fillHeap" -Xmx32m Surroundings fill $size
    done
    exits 3 "$minijvm" -Xmx16m -XX:+ExitOnOutOfMemoryError '-XX:OnOutOfMemoryError=kill -0 %p && echo alive' \
        Surroundings fill 1000
    says "Terminating due to java.lang.OutOfMemoryError: Java heap space"
    grep -qx alive out || fail "the command did not run"
    prints "fine error error error error" Surroundings shrunk mapped
    says "grown again: 7"
}

topic_libraries() {
    local library="$work/😀/libsurroundings.so"
    mkdir 😀
    cp "$CLASSPATH/libsurroundings.so" 😀
    prints "9600000 locals" Surroundings library "$library" locals
    prints "subnormal true" Surroundings library "$library" subnormal
    prints "exit handler ran" Surroundings library "$library" handler
    exits 0 timeout -s KILL 20 "$minijvm" Surroundings library "$library" stdio
}

topic_runtimes() {
    local compression
    for compression in 0 1 2; do
        exits 0 "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 --add-modules java.base --compress=$compression \
            --add-options='-Dlinked=in -Xmx50m' --output "runtime$compression"
        prints "linked is in" --java-home="runtime$compression" Surroundings property linked
        prints "limit 50 MB" --java-home="runtime$compression" Surroundings limit
        prints "limit 60 MB" --java-home="runtime$compression" -Xmx60m Surroundings limit
        prints "3 threads" --java-home="runtime$compression" -Xshare:off Surroundings threads 3
    done
    rm runtime0/lib/libnio.so
    truncate --size=3M runtime1/lib/modules
    echo damaged >runtime2/lib/libjava.so
    for compression in 0 1 2; do
        exits 1 "$minijvm" --java-home="runtime$compression" Surroundings shrunk mapped
        has_no_c_stack
    done
}

"topic_$4"
