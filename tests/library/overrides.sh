#!/bin/bash
# Usage: overrides.sh MINIJVM CLASSES
# Watching the methods that have overrides must not change what a program prints.
set -euo pipefail
for only in 'jdk.internal.reflect.*' 'jdk.internal.reflect.Direct*' 'java.lang.Math.*' 'java.io.PrintStream.*'; do
    diff <("$1" -cp "$2" Reflected) <("$1" --profile "--only=$only" -cp "$2" Reflected 2>/dev/null)
done
