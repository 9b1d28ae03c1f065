# What the packaging tests share. Each takes fragpu's source and build folders, and runs in a temporary
# folder of its own. CTest sets CMAKE, CPACK and GLAD to those programs, and ICD to 1 if that is built.
# shellcheck shell=bash

source_dir=$1
build_dir=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# Installs into one folder and moves it to $work/prefix, so that a recorded path cannot work.
install_and_move() {
    "$CMAKE" --install "$build_dir" --prefix "$work/first"
    if ((ICD)); then expect_only_fragpu env "OCL_ICD_VENDORS=$work/first/etc/OpenCL/vendors/"; fi
    mv first prefix
}

# configure_consumer [CMAKE_OPTION...]
configure_consumer() {
    "$CMAKE" -S "$source_dir/tests/packaging/consumer" -B consumer --no-warn-unused-cli "$@"
}

# build_consumer_of_the_core [CMAKE_OPTION...]: as on a machine without what only fragpu's developers need.
build_consumer_of_the_core() {
    configure_consumer -DCMAKE_DISABLE_FIND_PACKAGE_{OpenCL,GTest,CLI11}=ON "$@"
    "$CMAKE" --build consumer --parallel "$(getconf _NPROCESSORS_ONLN)"
    if grep -rE --include=build.ninja --include=link.txt 'libOpenCL|-lOpenCL|libgtest|-lgtest' consumer; then
        fail "the consumer links OpenCL or GoogleTest"
    fi
}

# expect_only_fragpu [COMMAND...]: clinfo, run through the command, lists fragpu's platform and device alone.
expect_only_fragpu() {
    local list pattern=$'^Platform #0: fragpu\n[^\n]*Device #0: fragpu on [^\n]*$'
    list=$("$@" clinfo --list) || fail "clinfo exited with status $?"
    [[ $list =~ $pattern ]] || fail "clinfo lists: $list"
}

# expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}") || fail "$2 exited with status $?"
    [[ $output == "$1" ]] || fail "$2 printed '$output', not '$1'"
}
