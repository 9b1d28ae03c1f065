# What scripts/run, scripts/test and scripts/lint share: installing packages and building.
# Everything here writes to standard error, leaves standard input unread, and keeps the current directory.
#
#   FRAGPU_BUILD_DIR       where to build (default: build-release in the checkout)
#   FRAGPU_WEB_BUILD_DIR   where to build for the browser (default: for-web in that folder)
#   FRAGPU_STRICT          ON makes the tests' build treat warnings as errors
#   FRAGPU_UNITY           ON makes it a unity build: quicker from nothing, slower after an edit
#   FRAGPU_EXAMPLES        OFF leaves the examples and the manual's code out of it
# shellcheck shell=bash

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=${FRAGPU_BUILD_DIR:-$root/build-release}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
web_build_dir=${FRAGPU_WEB_BUILD_DIR:-$build_dir/for-web}
[[ $web_build_dir == /* ]] || web_build_dir=$PWD/$web_build_dir

format_packages=(libpng-dev libjpeg-dev libtiff-dev libzip-dev libcsv-dev)
program_packages=(
    g++ cmake ninja-build python3-glad libglfw3-dev libcli11-dev "${format_packages[@]}"
    opencl-c-headers opencl-clhpp-headers ocl-icd-opencl-dev
    # Drivers that need neither a display nor a GPU.
    libegl1 libegl-mesa0 libgl1 libgles2 libglx-mesa0 libgl1-mesa-dri pocl-opencl-icd
)
test_packages=(libgtest-dev xvfb xauth glslang-tools python3-numpy python3-scipy git locales)
# The peers of the benchmarks.
test_packages+=(libboost-dev libclblast-dev libvkfft-dev)
# Programs that were written for any OpenCL platform.
test_packages+=(piglit clinfo clpeak python3-pyopencl)
# Zink draws through lavapipe.
test_packages+=(mesa-vulkan-drivers libvulkan1)
# Independent readers and writers of pictures.
test_packages+=(python3-pil python3-png)
# What makes the Debian packages, and what finds an installed library.
test_packages+=(dpkg-dev file pkg-config)
# For a host that calls GLX itself.
test_packages+=(libgl-dev libopengl-dev libx11-dev)
example_packages=(libstb-dev libopenmpi-dev openmpi-bin libgl-dev)
# Emscripten brings Node.
web_packages=(emscripten cmake ninja-build python3-glad opencl-c-headers)

say() { printf 'fragpu: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

have() { command -v "$1" >/dev/null; }

uses_apt() { have apt-get && have dpkg-query; }

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}\n' "$1" 2>/dev/null) == *[ih]"i "* ]]
}

# Installs those of the Debian packages that are missing. On other systems CMake reports what it lacks.
install_packages() {
    uses_apt || return 0
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        have sudo ||
            die "packages are missing and there is no sudo; as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "installing ${missing[*]}"
    # One unreachable third-party source fails the update, but need not stop the install.
    "${apt[@]}" update >&2 </dev/null || say "could not update every package list; trying with those at hand"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        die "could not install the packages; as root, run: apt-get install ${missing[*]}"
}

is_glad2() { [[ $("$1" --help 2>/dev/null) == *--merge* ]]; }

# Sets `glad` to a glad 2 program. Where the system has none (Ubuntu 22.04 packages glad 1), one is
# installed into the build folder.
provide_glad() {
    local venv=$build_dir/glad-venv
    for glad in "$(command -v glad)" /usr/bin/glad "$venv/bin/glad"; do
        is_glad2 "$glad" && return 0
    done
    install_packages python3-venv
    say "this system has no glad 2; installing glad2 with pip into $venv"
    { python3 -m venv "$venv" && "$venv/bin/pip" install --quiet 'glad2>=2.0.2,<3'; } >&2 </dev/null ||
        die "could not install glad2; put version 2 of the program 'glad' on the PATH (pipx install glad2)"
}

# configure [CMAKE_OPTION...]: shows CMake's progress only if it fails.
configure() {
    if ! have cmake || ! have ninja; then
        die "building needs cmake and ninja; docs/installing.md lists the packages"
    fi
    local glad log=$build_dir/configure.log
    mkdir -p "$build_dir"
    provide_glad
    [[ -f $build_dir/build.ninja ]] || say "configuring in $build_dir"
    if ! cmake -S "$root" -B "$build_dir" -G Ninja "-DFRAGPU_GLAD=$glad" "$@" >"$log" 2>&1 </dev/null; then
        cat "$log" >&2
        die "CMake could not configure the build; docs/installing.md lists the packages"
    fi
}

# build TARGET: prints nothing if it is up to date.
build() {
    cmake --build "$build_dir" --target "$1" 2>&1 </dev/null |
        { grep --line-buffered -vE 'Re-checking globbed directories|^ninja: no work to do' || true; } >&2 ||
        die "the build failed"
}

# Runs a command once no other script is using the build folder, which Ninja cannot share.
exclusively() {
    mkdir -p "$build_dir"
    (
        if have flock; then flock 9; fi
        "$@"
    ) 9>"$build_dir/scripts.lock"
}

build_program() {
    install_packages "${program_packages[@]}"
    [[ -f $build_dir/build.ninja ]] || configure
    build fragpu_program
}

# build_with_tests TARGET [PACKAGE...]
build_with_tests() {
    install_packages "${program_packages[@]}" "${test_packages[@]}" "${example_packages[@]}" "${@:2}"
    # MPI is optional in the build, but its test must not go missing unnoticed.
    configure -DFRAGPU_BUILD_TESTS=ON "-DFRAGPU_BUILD_EXAMPLES=${FRAGPU_EXAMPLES:-ON}" \
        -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON ${FRAGPU_STRICT:+"-DFRAGPU_STRICT=$FRAGPU_STRICT"} \
        ${FRAGPU_UNITY:+"-DCMAKE_UNITY_BUILD=$FRAGPU_UNITY"}
    build "$1"
}

# install_node_packages FOLDER: installs what the folder's lockfile names, unless it is there already.
install_node_packages() {
    local installed=$1/node_modules/.installed-lock.json
    cmp -s "$1/package-lock.json" "$installed" && return 0
    have npm || install_packages npm
    say "installing the npm packages of $1"
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) >&2 </dev/null ||
        die "npm could not install the packages of $1"
    cp "$1/package-lock.json" "$installed"
}

# What drives a browser: for the tests and the benchmark, but not for the playground.
install_browser_tools() {
    install_packages chromium nodejs
    (($(node -p 'parseInt(process.versions.node)') >= 20)) ||
        die "driving a browser needs Node.js 20 or later on the PATH, and this is $(node --version)"
    install_node_packages "$root/web"
}

# build_web TARGET [CMAKE_OPTION...]: builds the preset `web` in $web_build_dir.
# With -DFRAGPU_BUILD_TESTS=ON it also installs what the tests need.
build_web() {
    local build_dir=$web_build_dir
    install_packages "${web_packages[@]}"
    if [[ $1 == playground || $1 == all ]]; then have npm || install_packages npm; fi
    if [[ " ${*:2} " == *" -DFRAGPU_BUILD_TESTS=ON "* ]]; then
        install_packages googletest
        install_browser_tools
    fi
    # Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
    local -x NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
    if (($# > 1)) || [[ ! -f $build_dir/build.ninja ]]; then
        configure --preset web ${FRAGPU_STRICT:+"-DFRAGPU_STRICT=$FRAGPU_STRICT"} \
            ${FRAGPU_UNITY:+"-DCMAKE_UNITY_BUILD=$FRAGPU_UNITY"} "${@:2}"
    fi
    build "$1"
}
