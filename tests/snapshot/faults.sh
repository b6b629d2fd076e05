#!/bin/bash
# Whatever is wrong with the cache, the run is correct.
# shellcheck source=tests/snapshot/common.sh
. "$(dirname "$0")/common.sh"

starts booted "the first run"
starts restored "the second run"
file=$(echo "$cache"/*)
[ "$(stat -c %a "$cache") $(stat -c %a "$file")" = "700 600" ] || fail "the cache is not private"
starts booted "-Xshare:off" "$vm" -Xshare:off

# Usage: survives WHAT COMMAND...; the command spoils the file, which the next run must replace.
survives() {
    "${@:2}"
    starts booted "$1"
    starts restored "after $1"
}
cut_short_unnoticed() { cp -p "$file" whole && truncate -s -4096 "$file" && touch -r whole "$file"; }
overwrite_middle() { dd if=/dev/urandom of="$file" bs=4096 seek=40 count=400 conv=notrunc status=none; }
make_pipe() { rm "$file" && mkfifo "$file"; }
make_link() { mv "$file" moved && ln -s "$work/moved" "$file"; }
take_other_variant() {
    XDG_CACHE_HOME=$work/other "$vm" -Xplain -cp "$classes" Probe >/dev/null && cp -p other/minijvm/* "$file"
}
survives "an empty file" truncate -s 0 "$file"
survives "a truncated file" cut_short_unnoticed
survives "a damaged file" overwrite_middle
survives "a foreign file" cp "$vm" "$file"
survives "another snapshot" take_other_variant
survives "a pipe" make_pipe
survives "a link" make_link
survives "a file that others can write" chmod g+w "$file"
if [ "$(id -u)" = 0 ]; then
    survives "another user's file" chown 65534 "$file"
    chown 65534 "$cache"
    starts booted "another user's folder"
    chown 0 "$cache"
fi
chmod o+w "$cache"
starts booted "a folder that others can write"

rm -r "$cache"
for run in 1 2 3 4 5 6 7 8; do
    mkdir "run$run"
    (cd "run$run" && "$vm" -cp "$classes" Probe >out && grep -qx "file=$PWD/f" out && touch good) &
done
wait
[ "$(find run? -name good | wc -l) $(count_files)" = "8 1" ] || fail "many first runs at once"
starts restored "after many first runs"

# The draft exists from before the boot until the last byte is written.
for delay in 0 0.01 0.03; do
    rm -r "$cache"
    "$vm" -cp "$classes" Probe >/dev/null &
    while kill -0 $! 2>/dev/null && [ ! -e "$file.draft" ]; do :; done
    sleep $delay
    kill -KILL $! 2>/dev/null || true
    wait $! 2>/dev/null || true
    "$vm" -cp "$classes" Probe >/dev/null
    starts restored "after a kill"
done
leave_half_a_draft() { head -c 3000000 "$file" >"$file.draft" && chmod 600 "$file.draft" && rm "$file"; }
survives "a kill during the write" leave_half_a_draft
[ "$(count_files)" = 1 ] || fail "a draft is left"

rm -r "$cache"
(ulimit -f 1000 && starts booted "a limit on the size of files")
[ "$(count_files)" = 0 ] || fail "a file is left"
if unshare -rm mount -t tmpfs none "$cache" 2>/dev/null; then
    # shellcheck disable=SC2016 # the inner shell expands them
    starts booted "a full disk" unshare -rm sh -c 'mount -t tmpfs -o size=1m,mode=700 none "$0" && exec "$@"' "$cache" "$vm"
else
    echo "No small file system can be mounted here, so a full disk is not tried."
fi

starts booted "no home" env -u HOME -u XDG_CACHE_HOME "$vm"
starts booted "a missing home" env -u XDG_CACHE_HOME HOME="$work/missing" "$vm"
[ ! -e missing ] || fail "a home folder was made"
starts booted "a file for a cache" env XDG_CACHE_HOME="$work/out" "$vm"
mkdir home
starts booted "a new home" env XDG_CACHE_HOME=relative HOME="$work/home" "$vm"
starts restored "the default folder" env -u XDG_CACHE_HOME HOME="$work/home" "$vm"
[ -d home/.cache/minijvm ] || fail "the default folder is elsewhere"

cp "$vm" minijvm
starts booted "another VM" ./minijvm
starts restored "the same VM" ./minijvm
printf rebuilt >>minijvm
starts booted "a rebuilt VM" ./minijvm
[ "$(count_files)" = 1 ] || fail "the old VM's snapshot is left"

mkdir -p jdk/lib
ln -s "$JAVA_HOME"/{release,conf} jdk
ln -s "$JAVA_HOME"/lib/* jdk/lib
starts booted "another JDK" "$vm" --java-home=jdk
starts restored "the same JDK" "$vm" --java-home=jdk
cp --remove-destination --reflink=auto "$JAVA_HOME/lib/modules" jdk/lib
starts booted "an upgraded JDK" "$vm" --java-home=jdk

touch "$cache"/{10..29}.snapshot "$cache/notes.txt"
starts booted "a crowded cache"
[ "$(count_files)" = 13 ] || fail "a crowded cache is not pruned"
[ -e "$cache/notes.txt" ] || fail "pruning removed a file that is no snapshot"
touch -d '40 days ago' "$cache"/*.snapshot
starts booted "an old cache"
[ "$(count_files)" = 2 ] || fail "old snapshots are not pruned"
