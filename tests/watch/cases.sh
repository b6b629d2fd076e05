#!/bin/sh
# Every conformance case must behave the same when traced, and leave a trace that the checker accepts.
# Usage: cases.sh RUNNER MINIJVM STEPS [OPTION OF THE RUNNER]...
set -eu
here=$(cd "$(dirname "$0")" && pwd)
runner=$1 vm=$2 steps=$3
shift 3
traces=$(mktemp -d)
trap 'rm -rf "$traces"' EXIT
"$runner" --vm="$here/traced.sh $traces $vm --steps=$steps" --timeout=120 \
    --known-failures="$here/../../java-tests/known-failures" "$@" "$here/../../java-tests"
node "$here/checker.js" "$traces"/*.jsonl
