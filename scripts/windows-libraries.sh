# Builds the libraries that fragpu needs on Windows, from this system's source packages. They are only for
# the tests, so they are minimal and unoptimised.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

libraries_dir=$build_dir/libraries
# Where they are installed, for CMAKE_FIND_ROOT_PATH.
windows_root=$libraries_dir/root
toolchain=(--toolchain "$root/cmake/mingw.cmake" "-DCMAKE_FIND_ROOT_PATH=$windows_root")

# apt-get with lists of its own, so that the system's need no source entries and are left as they are.
private_apt() {
    local folder=$libraries_dir/apt
    apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache" "$@"
}

# Lists the source packages of the distribution's main archive, wherever this system gets that from.
list_source_packages() {
    local folder=$libraries_dir/apt
    mkdir -p "$folder/lists/partial" "$folder/cache"
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --format '$(LABEL) $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
        sed -nE 's/^(Debian|Ubuntu) /deb-src /p' | sort -u >"$folder/sources.list"
    [[ -s $folder/sources.list ]] || die "apt has no list of Debian's packages; as root, run: apt-get update"
    private_apt update || die "could not list the source packages"
}

# with_cmake [CMAKE_OPTION...]
with_cmake() {
    cmake -S . -B for-windows -G Ninja "${toolchain[@]}" "-DCMAKE_INSTALL_PREFIX=$windows_root" \
        -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF "$@" &&
        cmake --build for-windows --target install
}

# as_one_file NAME: for libNAME.c and NAME.h.
as_one_file() {
    x86_64-w64-mingw32-gcc-posix -I. -c "lib$1.c" &&
        x86_64-w64-mingw32-ar rcs "$windows_root/lib/lib$1.a" "lib$1.o" &&
        cp "$1.h" "$windows_root/include"
}

# library SOURCE_PACKAGE COMMAND...: runs the command in the unpacked package, unless that has been done.
library() {
    local folder=$libraries_dir/$1
    [[ ! -f $folder/installed ]] || return 0
    [[ -n ${have_source_lists:-} ]] || list_source_packages
    have_source_lists=yes
    say "building $1 for Windows"
    rm -rf "$folder"
    mkdir -p "$folder"
    if ! (cd "$folder" && private_apt source "$1" && cd ./*/ && "${@:2}") >"$folder/log" 2>&1 </dev/null; then
        cat "$folder/log" >&2
        die "could not build $1 for Windows"
    fi
    touch "$folder/installed"
}

build_windows_libraries() {
    mkdir -p "$windows_root/include" "$windows_root/lib"
    # MinGW links against a DLL as it is, and OpenCL's headers are the same everywhere.
    ln -sf "$(dpkg-query --listfiles libwine | grep x86_64-windows/opencl.dll)" "$windows_root/lib/libOpenCL.dll.a"
    ln -sfT /usr/include/CL "$windows_root/include/CL"
    ln -sf /usr/x86_64-w64-mingw32/lib/libz.a "$windows_root/lib"

    library glfw3 with_cmake -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    library cli11 with_cmake -DCLI11_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    library googletest with_cmake -DBUILD_GMOCK=OFF
    library libpng1.6 with_cmake -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
    library libjpeg-turbo with_cmake -DENABLE_SHARED=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
    library libzip with_cmake -DBUILD_{DOC,EXAMPLES,REGRESS,TOOLS}=OFF -DENABLE_{BZIP2,LZMA,WINDOWS_CRYPTO}=OFF
    library tiff with_cmake -Dtiff-{contrib,docs,tests,tools}=OFF -Dcxx=OFF
    library libcsv as_one_file csv
}
