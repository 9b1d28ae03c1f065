#!/usr/bin/env bash
# Usage: fork.sh FORK_TESTS
# Runs each case of fork_test.cpp: with a window, with EGL beside a display, and with no display.
set -euxo pipefail

export FRAGPU_WORKAROUNDS=staging_ring
# As on a large machine that has compiled none of these shaders yet, so that the driver has many threads.
export LP_NUM_THREADS=16
MESA_SHADER_CACHE_DIR=$(mktemp -d)
export MESA_SHADER_CACHE_DIR
trap 'rm -rf "$MESA_SHADER_CACHE_DIR"' EXIT

for name in before_any_gpu child_calls child_only_exits beside_a_busy_thread after_the_last_gpu; do
    FRAGPU_CONTEXT=glfw "$1" "$name"
    FRAGPU_CONTEXT=egl "$1" "$name"
    env -u DISPLAY -u WAYLAND_DISPLAY "$1" "$name"
done
[[ $("$1" child_says_goodbye) == "handler,destructor;parent,handler,destructor;" ]]
[[ $("$1" after_listing_devices) == "handler;handler;" ]]
"$1" beside_a_thread_that_unloads
"$1" after_the_hosts_own_glfw
"$1" after_opencl
