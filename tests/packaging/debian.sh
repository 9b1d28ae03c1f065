#!/usr/bin/env bash
# CPack's Debian packages, unpacked and not installed, serve a program through pkg-config. Only the second of
# them registers the OpenCL platform.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

"$CPACK" --config "$build_dir/CPackConfig.cmake" -G DEB -B "$work/packed"
package=(packed/fragpu_"$VERSION"_*.deb)
dpkg-deb --extract "${package[0]}" root
expect_output usr ls root
[[ -f root/usr/share/doc/fragpu/copyright ]] || fail "the package has no licence"

depends=$(dpkg-deb --field "${package[0]}" Depends)
for needed in libc6 libstdc++6 libglfw3-dev libegl1 libgl1-mesa-dri; do
    [[ $depends == *"$needed"* ]] || fail "the package does not depend on $needed, but on: $depends"
done

expect_no_path_of_the_build root
expect_saxpy_from_pkg_config "$work/root"
expect_output "fragpu $VERSION" root/usr/bin/fragpu --version

if ((ICD)); then
    expect_only_fragpu root/usr/bin/fragpu cl
    dpkg-deb --extract packed/fragpu-opencl-icd_"$VERSION"_*.deb root
    library=$(<root/etc/OpenCL/vendors/fragpu.icd)
    [[ $library == /usr/* && -f root$library ]] || fail "the package registers '$library', which it does not have"
fi
