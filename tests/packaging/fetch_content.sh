#!/usr/bin/env bash
# A separate project fetches fragpu from a git URL and computes with it.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

# A repository of the source tree as it is now, committed or not, untouched by the user's git settings.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --initial-branch=main repository
cp -R "$source_dir"/{CMakeLists.txt,LICENSE,cmake,include,shaders,src} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet -m "Add the source"

build_consumer_of_the_core "-DFETCH_FROM=file://$work/repository" "-DFRAGPU_GLAD=$GLAD" -DCMAKE_UNITY_BUILD=ON
"$CMAKE" --install consumer --prefix "$work/prefix"
[[ $(find prefix -type f) == prefix/bin/saxpy ]] || fail "fragpu added files to the consumer's installation"

# With every copy of the sources gone, the shaders can only come from the program itself.
rm -rf repository consumer
expect_saxpy prefix/bin/saxpy
