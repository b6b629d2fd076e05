#!/bin/bash
# The JDK's tools, run by java and by minijvm, look into a VM of this script's own. Usage: run.sh MINIJVM JDK
set -uo pipefail
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/support/output.sh
source "$here/../support/output.sh"
minijvm=$(realpath "$1")
JAVA_HOME=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export JAVA_HOME CLASSPATH=$work
ours=$("$minijvm" --home=home)/bin
exits 0 "$ours/javac" -d . "$here/Watched.java"
loopback=-Djava.rmi.server.hostname=127.0.0.1

# It waits until this script closes its input, or ends.
exec {input}> >(exec "$minijvm" -Dcolour=green $loopback Watched wait >printed 2>&1)
vm=$!
for _ in $(seq 600); do
    [ -e "/tmp/hsperfdata_$(id -un)/$vm" ] && grep -q ready printed && break
    sleep 0.05
done

for bin in "$JAVA_HOME/bin" "$ours"; do
    exits 0 "$bin/jps" -mv
    says "$vm Watched wait -Dcolour=green"
    exits 0 "$bin/jstack" "$vm"
    says '"main"' "at Watched.main"
done
printf '%s\n' VM.version VM.system_properties GC.run GC.class_histogram "GC.heap_dump '$work/a dump'" >commands
exits 0 "$JAVA_HOME/bin/jcmd" "$vm" -f commands
says "minijvm version" "colour=green" "Heap dump file created"
grep -qE ' 1000 +16000 +Watched.Marker' out || fail "the histogram lacks the markers"
exits 0 "$minijvm" Watched "a dump"
says "markers add up to 500500, whole: true"
"$ours/jcmd" "$vm" GC.heap_dump "$work/Watched.class" >out 2>&1
says "File exists"
"$ours/jcmd" "$vm" No.such_command >out 2>&1
says "Unknown diagnostic command"
exits 0 "$minijvm" Watched agent "$vm"
says "colour green" "connected to minijvm"

exec {input}>&-
wait "$vm"
[ "$(cat printed)" = ready ] || fail "the VM printed $(cat printed)"
[[ ! -e /tmp/.java_pid$vm && ! -e /tmp/hsperfdata_$(id -un)/$vm ]] || fail "the VM has left its files"

exits 0 "$minijvm" -Djdk.attach.allowAttachSelf $loopback -Dcom.sun.management.jmxremote Watched own-agent
says "connected to minijvm"
exits 1 "$minijvm" -Xmx16m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=full.hprof Watched fill
says "at Watched.main"
exits 0 "$minijvm" Watched full.hprof
says "markers add up to 500500, whole: true"
exits 0 "$here/../platform/same_as_java.sh" "$minijvm" "$JAVA_HOME" -- -Xmx1g -XX:MaxDirectMemorySize=9m Watched beans
