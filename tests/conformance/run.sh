#!/usr/bin/env bash
# Usage: run.sh SHARE PART COMMAND...
# Runs the tests of drivers and contexts, and a sample of the others but the largest.
set -euo pipefail
always='Drivers.*:Context.*:Options.*:Adoption.*:Drawing.*'
"${@:3}" "--gtest_filter=$always"
exec "$(dirname -- "${BASH_SOURCE[0]}")/../sample.sh" "$@" "--gtest_filter=-Largest*:$always"
