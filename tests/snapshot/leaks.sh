#!/bin/bash
# Nothing of the run that writes a snapshot gets into it, and each later run sees its own surroundings.
# shellcheck source=tests/snapshot/common.sh
. "$(dirname "$0")/common.sh"

mkdir SECRET-folder
(cd SECRET-folder && PROBED=SECRET-variable LD_LIBRARY_PATH=/SECRET-libraries TZ=Asia/Tokyo \
    "$vm" -Xmx40m -Xss3m -ea -DSECRET-key=SECRET-value -cp "$classes:SECRET-path" Probe SECRET-argument >/dev/null)
[ "$(count_files)" = 1 ] || fail "no snapshot was written"
if grep -aq -e SECRET- -e "$classes" "$cache"/*; then fail "the snapshot holds: $(grep -ao 'SECRET-[a-z]*' "$cache"/*)"; fi

# Usage: sees LINE HOW COMMAND, where the command starts the VM with `probe`. With and without a snapshot it must
# print the same, and LINE. HOW is "restored" (from the first snapshot), "own" (from a new one) or "booted".
sees() {
    local share=-Xshare:auto
    if [ "$2" = own ]; then
        [ "$(eval "$3" | tail -n 1 | tr -d '\r')" = booted ] || fail "$3: took another's snapshot"
    fi
    rm -f "$cache"/*.readings # with one, the snapshot would be copied, and the probe could not see it
    (eval "$3") | tr -d '\r' >with
    share=-Xshare:off
    (eval "$3") | tr -d '\r' >without
    [ "$(tail -n 1 with)" = "${2/own/restored}" ] || fail "$3: not $2"
    diff <(sed '$d' without) <(sed '$d' with) || fail "$3: differs with a snapshot"
    grep -aqxF -- "$1" with || fail "$3: no line '$1'"
}
probe() {
    "$vm" "$share" -cp "$classes" "$@"
}

mkdir 'a b' é
ln -s "$classes" link
# shellcheck disable=SC2016 # `sees` expands them
{
    sees 'arguments=[]' restored 'probe Probe'
    sees 'sun.java.command=Probe one two' restored 'probe Probe one two'
    sees 'variable=other' restored 'PROBED=other probe Probe'
    sees 'key=last' restored 'probe -Dkey=first -Dbare -Dkey=last Probe'
    sees 'java.library.path=here' restored 'probe -Djava.library.path=here Probe'
    sees 'variable=null' restored 'LD_LIBRARY_PATH=/other probe Probe'
    sees 'java.io.tmpdir=/' restored 'probe -Djava.io.tmpdir=/ Probe'
    sees 'java.io.tmpdir=/missing' booted 'probe -Djava.io.tmpdir=/missing Probe 2>&1'
    sees 'user.home=/é' restored 'probe -Duser.home=/é -Duser.name=guest Probe'
    sees 'sun.net.client.defaultReadTimeout=5' restored 'probe -Dsun.net.client.defaultReadTimeout=5 Probe'
    sees "resource=file:$classes/Probe.class" restored 'probe -cp "missing:a b::é:link" Probe'
    sees "path=$work/a b/f" restored 'cd "a b" && probe Probe'
    sees "file=$work/é/f" restored 'cd é && probe Probe'
    sees 'zone=Europe/Oslo' restored 'TZ=Europe/Oslo probe Probe'
    sees 'zone=Africa/Lagos' restored 'probe -Duser.timezone=Africa/Lagos Probe'
    sees 'heap=20' restored 'probe -Xmx20m Probe'
    sees 'direct=16' restored 'probe -Xmx20m Probe direct'
    sees 'assertions=true false' restored 'probe -ea Probe'
    sees 'assertions=false true' booted 'probe -ea:java.util... Probe'
    sees 'position=3' restored 'printf abc >log && probe Probe append 2>>log'
    sees 'native.encoding=ANSI_X3.4-1968' own 'LC_ALL=C probe Probe'
    sees 'locale=de_DE 0,5' own 'probe -Duser.language=de -Duser.country=DE Probe'
    sees 'file.encoding=ISO-8859-1' own 'probe -Dfile.encoding=ISO-8859-1 Probe'
    sees 'java.net.preferIPv4Stack=true' restored 'probe -Djava.net.preferIPv4Stack=true Probe'
    sees 'open=false' restored 'probe Probe'
    sees 'open=true' own 'probe --add-opens=java.base/java.lang=ALL-UNNAMED Probe'
    sees 'open=false' own 'probe --add-opens=java.base/java.util=ALL-UNNAMED --add-modules=java.sql Probe'
    for run in 1 2; do
        sees 'WARNING: Unknown module: none specified to --add-opens' booted 'probe --add-opens=none/p=ALL-UNNAMED Probe 2>&1'
    done
    sees "file=$work/f" own 'probe -Xhot=1 Probe'
    sees 'arguments=[]' own 'script -qec "\"$vm\" $share -cp \"$classes\" Probe" /dev/null </dev/null'
    if [ "$(nproc)" -gt 1 ]; then
        cpu=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
        sees 'processors=1' own "taskset -c $cpu"' "$vm" $share -cp "$classes" Probe'
    fi
}

# Beside a main module, the working folder is on the class path only if it is named.
cp "$classes"/Probe*.class .
for run in 1 2; do
    "$vm" -cp . -m java.base/sun.security.tools.keytool.Main -list -providerclass Probe >named 2>&1 || true
    "$vm" -m java.base/sun.security.tools.keytool.Main -list -providerclass Probe >unnamed 2>&1 || true
    grep -q 'not a provider' named || fail "a main module loses the class path: $(cat named)"
    grep -q 'not found' unnamed || fail "a main module gains a class path: $(cat unnamed)"
done

for run in 1 2; do
    rm -f "$cache"/*.readings
    "$vm" -cp "$classes" Probe random >"random$run"
done
[ "$(sort random? | uniq -d)" = restored ] || fail "two runs share: $(sort random? | uniq -d)"
