# What the packaging tests share. Each takes fragpu's source and build folders, and runs in a temporary
# folder of its own. CTest sets CMAKE, CPACK and GLAD to those programs, CXX to the compiler, VERSION to
# fragpu's, and ICD to 1 if that is built.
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

# expect_saxpy PROGRAM: the consumer's kernel, expression and OpenCL C kernel all give the right answer.
expect_saxpy() { expect_output "$(<"$source_dir/tests/packaging/consumer/saxpy.txt")" "$1"; }

# expect_saxpy_from_pkg_config PREFIX: builds the consumer with no flags but pkg-config's, and runs it.
expect_saxpy_from_pkg_config() {
    local -x PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(find "$1" -name fragpu.pc -printf %h)
    expect_output "$VERSION" pkg-config --modversion fragpu
    # xargs reads the backslashes that pkg-config puts before a path's spaces.
    pkg-config --cflags --libs fragpu | xargs "$CXX" -std=c++20 "$source_dir/tests/packaging/consumer/saxpy.cpp" -o saxpy
    expect_saxpy ./saxpy
}

# names_folder FILE FOLDER: whether a path in the file starts at that folder. For the folder /fragpu, neither
# include/fragpu nor /fragpu-targets.cmake does.
names_folder() {
    local before='(^|[[:space:]";:=(]|-[IL])' after='($|[[:space:]";>)/])'
    [[ $(<"$1") =~ $before"$2"$after ]]
}

# expect_no_path_of_the_build FOLDER: in the files that tell other programs where fragpu is.
expect_no_path_of_the_build() {
    local file folder
    while IFS= read -r file; do
        for folder in "$source_dir" "$build_dir" "$work"; do
            if names_folder "$file" "$folder"; then fail "$file refers to $folder"; fi
        done
    done < <(find "$1" -name '*.cmake' -o -name '*.pc')
}
