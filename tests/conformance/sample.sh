#!/usr/bin/env bash
# Usage: sample.sh SHARE COMMAND...
# Runs the tests of drivers' faults, and one in SHARE of all the tests but the largest, which FRAGPU_TEST_SEED
# chooses. With FRAGPU_TEST_SAMPLE=all it runs all but the largest.
set -euo pipefail
share=$1
shift
[[ ${FRAGPU_TEST_SAMPLE-} != all ]] || exec "$@" '--gtest_filter=-Largest*'
"$@" '--gtest_filter=Drivers.*'
GTEST_TOTAL_SHARDS=$share GTEST_SHARD_INDEX=$((${FRAGPU_TEST_SEED:-0} % share)) exec "$@" '--gtest_filter=-Largest*:Drivers.*'
