#!/usr/bin/env bash
# Usage: sample.sh SHARE PART COMMAND...
# Runs the tests of drivers and contexts, and one in SHARE of the others but the largest. PART says which, so that
# configurations can take different ones, and FRAGPU_TEST_SEED moves it on. FRAGPU_TEST_SAMPLE replaces SHARE;
# `all` means 1.
set -euo pipefail
share=${FRAGPU_TEST_SAMPLE:-$1}
[[ $share != all ]] || share=1
part=$((($2 + ${FRAGPU_TEST_SEED:-0}) % share))
shift 2
always='Drivers.*:Context.*:Options.*:Adoption.*:Drawing.*'
"$@" "--gtest_filter=$always"
GTEST_TOTAL_SHARDS=$share GTEST_SHARD_INDEX=$part exec "$@" "--gtest_filter=-Largest*:$always"
