#!/bin/bash
# Usage: run.sh MINIJVM TOUR_LIBRARY instrument|attach|native|debugger
# Agents and debuggers must get the same answers from minijvm as from the java of JAVA_HOME, or of the PATH.
set -euo pipefail
minijvm=$(realpath "$1")
tour=$(realpath "$2")
here=$(realpath "$(dirname "$0")")
JAVA_HOME=${JAVA_HOME:-$(dirname "$(dirname "$(realpath "$(command -v javac)")")")}
export JAVA_HOME
java=$JAVA_HOME/bin/java
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile() { "$minijvm" -m jdk.compiler/com.sun.tools.javac.Main -g -d classes "${@/#/$here/}"; }
jar() { "$minijvm" -m jdk.jartool/sun.tools.jar.Main "$@"; }

make_jars() {
    compile Instrumenter.java Debuggee.java
    printf '%s: Instrumenter\n' Premain-Class Agent-Class Launcher-Agent-Class Main-Class >manifest
    printf '%s: true\n' Can-Redefine-Classes Can-Retransform-Classes >>manifest
    jar -c -f agent.jar -m manifest -C classes .
    jar -c -f boot.jar -C classes Debuggee.class
}

# Runs a function with java's command, and then with minijvm's in each of the modes that follow.
same() {
    local mode
    "$1" "$java" >expected
    test -s expected
    for mode in "${@:2}"; do
        "$1" "$minijvm" "$mode" | diff expected - || { echo "$1 differs with $mode" && false; }
    done
}

refused() {
    local status=0
    "$minijvm" "${@:2}" -cp classes Toured 2>message || status=$?
    test "$status" = 1 && grep -q -- "$1" message
}

premain() { "$@" -javaagent:agent.jar=early -cp classes Instrumenter all boot.jar; }
from_manifest() { "$@" -jar agent.jar launcher; }
attached() { "$@" -Djdk.attach.allowAttachSelf -cp classes Instrumenter attach agent.jar; }
native() { "$@" "-agentpath:$tour=load" -cp classes Toured "$tour"; }
debugged() { "$minijvm" -cp classes Debugger "$here/Debuggee.java" classes "$@"; }

case $3 in
instrument)
    make_jars
    same premain -Xshare:auto -Xshare:off -Xhot=2 -Xplain
    same from_manifest -Xshare:auto -Xgcstress
    test "$("$minijvm" -javaagent:agent.jar -cp classes Instrumenter intrinsic | xargs)" = 'premain null 1 -1 1'
    refused 'missing.jar' -javaagent:missing.jar
    ;;
attach)
    make_jars
    same attached -Xshare:auto
    { attached "$minijvm" -XX:-EnableDynamicAgentLoading 2>&1 || true; } | grep -q 'is not enabled'
    ;;
native)
    compile Toured.java
    same native -Xshare:auto -Xgcstress
    refused 'failed to init' "-agentpath:$tour=fail"
    refused 'Could not find agent library absent' -agentlib:absent
    ;;
debugger)
    compile Debugger.java Debuggee.java
    same debugged -Xshare:auto -Xhot=2 -Xplain
    ;;
esac
