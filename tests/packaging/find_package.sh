#!/usr/bin/env bash
# A separate project finds an installed fragpu and computes with it.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

# names_folder FILE FOLDER: whether a path in the file starts at that folder. For the folder /fragpu, neither
# include/fragpu nor /fragpu-targets.cmake does.
names_folder() {
    local before='(^|[[:space:]";:=(]|-[IL])' after='($|[[:space:]";>)/])'
    [[ $(<"$1") =~ $before"$2"$after ]]
}

install_and_move
if ((ICD)); then expect_only_fragpu prefix/bin/fragpu cl; fi
[[ -z $(find prefix -name '*.glsl' -o -name '*.cl') ]] || fail "shader files were installed"
while IFS= read -r file; do
    for folder in "$source_dir" "$build_dir"; do
        if names_folder "$file" "$folder"; then fail "$file refers to $folder"; fi
    done
done < <(find prefix -name '*.cmake')

build_consumer_of_the_core "-DCMAKE_PREFIX_PATH=$work/prefix"
rm -r prefix
expect_output "12 24 36 48 60" consumer/saxpy
