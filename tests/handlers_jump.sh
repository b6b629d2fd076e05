#!/bin/bash
# A handler that called the next one, and did not jump to it, would fill the C stack. So no generated handler
# may have a return instruction. Usage: handlers_jump.sh MINIJVM
set -euo pipefail
objdump --disassemble --no-show-raw-insn "$1" | awk '
    /^[0-9a-f]+ </ { name = $2; is_handler = name ~ /^<handler_[0-9]+[>.]/; handlers += is_handler }
    is_handler && $2 ~ /^ret/ && !(name in returns) { returns[name]; count++; print name " returns" }
    END { exit !(handlers > 1000 && count == 0) }'
