#!/usr/bin/env bash
# A separate project finds an installed fragpu and computes with it.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

install_and_move
[[ -z $(find prefix -name '*.glsl' -o -name '*.cl') ]] || fail "shader files were installed"
if grep -rF --include='*.cmake' -e "$source_dir" -e "$build_dir" prefix; then
    fail "the package refers to the source or build folder"
fi

build_consumer_of_the_core "-DCMAKE_PREFIX_PATH=$work/prefix"
rm -r prefix
expect_output "12 24 36 48 60" consumer/saxpy
