#!/bin/bash
# JUnit XML and TAP stay well-formed, and a terminal safe, whatever a VM prints.
# shellcheck source=tests/conform/common.sh
. "$(dirname "$0")/common.sh"
program 't/<&"#>/Quiet.java' ''
script nasty 'printf "]]></failure>&\0\033[2J\377\r\nok 2\nBail out!\n" | tee /dev/stderr'

conform 1 --vm=./nasty --tap --junit=reports/junit.xml t
[ "$(xmllint --xpath 'count(/testsuite/testcase/failure)' reports/junit.xml)" = 1 ] || fail "bad JUnit XML"
[ "$(grep -av '^#' out)" = $'TAP version 13\n1..1\nnot ok 1 - <&"\\#>/Quiet' ] || fail "bad TAP"

conform 1 --vm=./nasty t
if LC_ALL=C grep -aq '[^[:print:]]' out; then
    fail "a control character reached the terminal"
fi

HOME=$PWD/reports conform 1 --vm=./nasty --junit=~/junit.xml t
[ ! -e ./~ ] || fail "a folder called ~ was made"
conform 2 --vm=./nasty --junit t/*/Quiet.java t
says 'would overwrite'
grep -q 'class Quiet' t/*/Quiet.java || fail "a source was overwritten"
