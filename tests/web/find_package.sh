#!/usr/bin/env bash
# Usage: find_package.sh BUILD_FOLDER
# Installs the web build, and runs in the browser the same program that the native packages are tested with,
# and one that calls OpenCL.
set -euo pipefail
root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect_output PROJECT PROGRAM TEXT
expect_output() {
    cmake -S "$root/$1" -B "$work/$2" -G Ninja --toolchain "$root/cmake/emscripten.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$work/prefix" -DCMAKE_PREFIX_PATH="$work/prefix" \
        -DCMAKE_EXE_LINKER_FLAGS=-sEXIT_RUNTIME
    cmake --build "$work/$2"
    [[ $(node "$root/web/tools/run.mjs" "$work/$2/$2.js" | tee /dev/stderr) == "$3" ]]
}

cmake --install "$1" --prefix "$work/prefix"
expect_output tests/packaging/consumer saxpy "$(<"$root/tests/packaging/consumer/saxpy.txt")"
expect_output tests/web/consumer squares "4 9 16"
