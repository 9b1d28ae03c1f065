#!/usr/bin/env bash
# A separate project finds an installed fragpu and computes with it.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

install_and_move
if ((ICD)); then expect_only_fragpu prefix/bin/fragpu cl; fi
[[ -z $(find prefix -name '*.glsl' -o -name '*.cl') ]] || fail "shader files were installed"
expect_no_path_of_the_build prefix

build_consumer_of_the_core "-DCMAKE_PREFIX_PATH=$work/prefix"
rm -r prefix
expect_saxpy consumer/saxpy
