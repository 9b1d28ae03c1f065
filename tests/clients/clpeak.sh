#!/usr/bin/env bash
# The quickest of clpeak's tests, which still builds all of its kernels. It exits with 0 after an error too.
set -euo pipefail
report=$(clpeak --kernel-latency 2>&1)
printf '%s\n' "$report"
[[ $report =~ Platform:\ fragpu.*latency\ :\ [0-9.]+\ us ]]
