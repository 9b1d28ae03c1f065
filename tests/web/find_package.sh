#!/usr/bin/env bash
# Usage: find_package.sh BUILD_FOLDER
# Installs the web build, and runs in the browser the same program that the native packages are tested with.
set -euo pipefail
root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/prefix"
cmake -S "$root/tests/packaging/consumer" -B "$work/build" -G Ninja --toolchain "$root/cmake/emscripten.cmake" \
    -DCMAKE_FIND_ROOT_PATH="$work/prefix" -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_EXE_LINKER_FLAGS=-sEXIT_RUNTIME
cmake --build "$work/build"
[[ $(node "$root/web/tools/run.mjs" "$work/build/saxpy.js" | tee /dev/stderr) == "12 24 36 48 60" ]]
