#!/bin/sh
# minijvm, leaving a trace of each run in a folder. Usage: traced.sh FOLDER MINIJVM [ARGUMENT]...
folder=$1 vm=$2
shift 2
exec "$vm" --trace="$(mktemp "$folder/XXXXXX.jsonl")" "$@"
