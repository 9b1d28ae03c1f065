#!/usr/bin/env bash
# A separate project asks an installed fragpu for its optional component, with and without OpenCL.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

install_and_move
options=("-DCMAKE_PREFIX_PATH=$work/prefix" -DWITH_OPENCL=ON)

if configure_consumer "${options[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=ON >refusal.txt 2>&1; then
    fail "the component was found without OpenCL"
fi
grep "component opencl needs OpenCL" refusal.txt || fail "the refusal gives no reason: $(cat refusal.txt)"

configure_consumer "${options[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_OpenCL=OFF
"$CMAKE" --build consumer --target opencl_axpy
expect_output "2 4 6" consumer/opencl_axpy
