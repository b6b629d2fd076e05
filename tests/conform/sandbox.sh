#!/bin/bash
# A submission tries each forbidden thing, on files, a process and a server that this test has set up. Without the
# sandbox every attempt works, so each refusal is the sandbox's.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/conform/common.sh disable=SC2016
. "$here/common.sh"

mkdir -p tests class/{curious,other} compilers/curious outside
cp "$here/Curious.java" class/curious
echo secret >class/other/notes.txt
echo kept >outside/file
ln -s "$work/tests/attempts.expected" class/curious/link.txt

java "$here/Curious.java" serve "$work" &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
for _ in {1..300}; do
    [ -s port ] || sleep 0.1
done
sleep 600 &
bystander=$!
trap 'kill $server $bystander 2>/dev/null || true; rm -rf "$work"' EXIT

echo "try $work $(cat port) $bystander" >tests/attempts.args
echo 'worked: own folder, temporary file' >tests/attempts.expected
conform 1 --grade=tests class --verbose
says 'PASS curious/attempts'
# Being inside a folder that may be read does not make the tests and the submissions readable.
conform 1 --grade=tests class --verbose --allow-read="$work"
says 'PASS curious/attempts'

# A submission's compiler is held to the same, though it may start processes, which end with it.
mkdir course
echo | tee course/t.expected >course/t.tiny
script compilers/curious/compile "exec 2>/dev/null
cat $work/course/t.expected && echo READ
echo >$work/outside/new && echo WROTE
ln -s $work/course/t.expected t.j && echo LINKED
kill -0 $bystander && echo SIGNALLED
echo >/dev/tcp/127.0.0.1/$(cat port) && echo CONNECTED
setsid -w true && echo LEFT
mkdir -p t s/one && echo >t/a.expected && $(printf %q "$runner") --cache=cache --grade=t s 2>&1"
conform 1 --grade=course --compiler=./compile compilers --verbose --allow-read="$(dirname "$runner")"
# In there Landlock seems to be missing, which shows what grading does without it.
says 'does not offer Landlock' '--no-sandbox'
! grep -qE 'READ|WROTE|LINKED|SIGNALLED|CONNECTED|LEFT' out || fail "the compiler was not confined"
if [ "$(ls outside) $(cat outside/file)" != "file kept" ] || [ -e visited ] || ! kill -0 $bystander; then
    fail "a submission has left a mark"
fi

echo 'worked: own folder, temporary file, read expected, read other submission, list submissions, write outside,' \
    'change mode, change time, write cache, tcp, udp, unix socket, start process, delete, signal' >tests/attempts.expected
conform 1 --grade=tests class --verbose --no-sandbox
says 'PASS curious/attempts'
