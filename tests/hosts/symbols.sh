#!/usr/bin/env bash
# Usage: symbols.sh NM LIBRARY
# The library defines no C symbol, such as one of glad's, that a host's own could merge with.
set -euo pipefail

c_symbols=$("$1" --extern-only --defined-only "$2" | awk 'NF == 3 && $3 !~ /^(_Z|DW\.ref|__)/ { print $3 }')
grep -q '^fragpu_gladLoad' <<<"$c_symbols" || { echo "the GL loader is not among: $c_symbols"; exit 1; }
if grep -v '^fragpu_' <<<"$c_symbols"; then
    echo "these symbols lack the prefix"
    exit 1
fi
