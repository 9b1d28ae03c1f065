#!/usr/bin/env bash
# Usage: beside_pocl.sh BIN
# Runs the clients' tests on PoCL, and then on fragpu, whose results must match PoCL's. BIN is the folder of
# `fragpu` and `client_tests`. The test suite leaves this out, as PoCL's compiler takes minutes.
set -euo pipefail
bin=$(realpath -- "$1")
cd "$(dirname -- "${BASH_SOURCE[0]}")"

FRAGPU_TEST_RESULTS=$(mktemp -d)
export FRAGPU_TEST_RESULTS
trap 'rm -r "$FRAGPU_TEST_RESULTS"' EXIT

# run_clients COMMAND...: the command runs each of them.
run_clients() {
    "$@" "$bin/client_tests" --gtest_brief=1
    "$@" "${FRAGPU_NUMPY_PYTHON:-/usr/bin/python3}" -B -m unittest pyopencl_test
}

run_clients env OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
run_clients env FRAGPU_ENGINE=fragment "$bin/fragpu" cl
run_clients env -u FRAGPU_ENGINE "$bin/fragpu" cl
