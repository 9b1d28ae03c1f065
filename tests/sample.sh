#!/usr/bin/env bash
# Usage: sample.sh SHARE PART COMMAND...
# Has a GoogleTest program run one in SHARE of its tests. PART says which, so that configurations can take different
# ones, and FRAGPU_TEST_SEED moves it on. FRAGPU_TEST_SAMPLE replaces SHARE; `all` means 1.
set -euo pipefail
share=${FRAGPU_TEST_SAMPLE:-$1}
[[ $share != all ]] || share=1
GTEST_TOTAL_SHARDS=$share GTEST_SHARD_INDEX=$((($2 + ${FRAGPU_TEST_SEED:-0}) % share)) exec "${@:3}"
