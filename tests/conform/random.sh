#!/bin/bash
# A fault that a generated program shows is found, and the program shrunk to a few lines.
# shellcheck source=tests/conform/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"

# This VM's fault is to print something for any class that mentions ArithmeticException.
script faulty 'if grep -rq ArithmeticException "${@: -2:1}"; then echo fault; fi'
conform 1 --vm=./faulty --reference=true --random=1 --seed=6
says 'FAIL random/Random6: wrong output' 'shrunk to'
shrunk=cache/random-failures/shrunk/Random6.java
grep -q ArithmeticException $shrunk || fail "the shrunk program has lost the fault"
(($(wc -l <$shrunk) <= 30 && $(wc -l <cache/random-failures/whole/Random6.java) > 150)) || fail "not shrunk enough"
