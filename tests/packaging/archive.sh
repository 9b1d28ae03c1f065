#!/usr/bin/env bash
# A CPack archive, unpacked elsewhere, serves a program through pkg-config, is an OpenCL platform and runs the demo.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

"$CPACK" --config "$build_dir/CPackConfig.cmake" -B "$work/packed"
mkdir "unpacked here" empty
tar -xzf packed/fragpu-*.tar.gz -C "unpacked here" --strip-components 1
rm -r packed
[[ -f "unpacked here/share/doc/fragpu/LICENSE" ]] || fail "the archive has no licence"
expect_no_path_of_the_build "unpacked here"
expect_saxpy_from_pkg_config "$work/unpacked here"

if ((ICD)); then
    expect_only_fragpu "unpacked here/bin/fragpu" cl
    libraries=$(find "$work/unpacked here" -name libfragpu_icd.so -printf %h)
    expect_only_fragpu env "LD_LIBRARY_PATH=$libraries" "OCL_ICD_VENDORS=$work/unpacked here/etc/OpenCL/vendors/"
fi

cd empty
"../unpacked here/bin/fragpu" demo | tee ../table.txt
for workload in vector-add rule90 mandelbrot double-add; do
    grep -q "$workload" ../table.txt || fail "the demo did not report $workload"
done
[[ -n $(find . -name '*.png' -size +0) ]] || fail "the demo wrote no picture"
