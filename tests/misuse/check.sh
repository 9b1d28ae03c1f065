#!/usr/bin/env bash
# Usage: check.sh COMPILER INCLUDE_DIR
# Checks that each mistake in misuses.cpp draws the error that its comment gives.
set -euo pipefail

source_file=$(dirname "$0")/misuses.cpp
output=$(LC_ALL=C "$1" -std=c++20 -fsyntax-only -DFRAGPU_COMPILE_MISUSES \
    -I "$2" "$source_file" 2>&1 || true)
# Compilers also quote the source, comments included, so only their own error lines count.
errors=$(grep ': error: ' <<<"$output" || true)
expectations=$(grep -nE '// (asserts|refused): ' "$source_file")

status=0
while IFS=: read -r line code; do
    case $code in
        *'// asserts: '*) place='fragpu: ' text=${code#*// asserts: } ;;
        *) place="misuses.cpp:$line:" text=${code#*// refused: } ;;
    esac
    if [[ $(grep -F "$place" <<<"$errors" || true) != *"$text"* ]]; then
        echo "misuses.cpp:$line: no error says: $text"
        status=1
    fi
done <<<"$expectations"

((status == 0)) || echo "$output"
exit "$status"
