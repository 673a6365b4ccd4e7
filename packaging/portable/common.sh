# shellcheck shell=bash
# What the scripts of this folder share. All that they fetch and build stays in build/portable.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/build/portable
packages=$root/build/release/packages
version=$(sed -n 's/^project(Stepscope VERSION \([^ ]*\).*/\1/p' "$root/CMakeLists.txt")
oldest_glibc=2.28
mkdir -p "$work" "$packages"

# usage: environment NAME PLATFORM PACKAGE...
environment() {
    local prefix=$work/$1 platform=$2
    shift 2
    [[ $(cat "$prefix/specification" 2>/dev/null) == "$*" ]] && return
    rm -rf "$prefix"
    CONDA_OVERRIDE_GLIBC=$oldest_glibc micromamba create -qy -p "$prefix" --platform "$platform" \
        --override-channels -c conda-forge "$@"
    echo "$*" >"$prefix/specification"
}

# Unpacks Debian's source of a package into $work/sources/PACKAGE.
debian_source() {
    local folder=$work/sources
    [[ -d $folder/$1 ]] && return
    local options=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$folder"
        -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$folder/lists/partial"
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$folder/debian.list"
    (cd "$folder" && apt-get "${options[@]}" update && apt-get "${options[@]}" source --download-only "$1" &&
        dpkg-source -q -x "$1"_*.dsc "$1")
}

# Sets $platform, $tools and $cmake_for_target for x86_64 or aarch64. The libraries are looked for in $2.
choose_toolchain() {
    local architecture=$1 libraries=$2
    platform=linux-${architecture/x86_64/64}
    environment "compiler-$architecture" linux-64 "gcc_impl_$platform" "gxx_impl_$platform" "sysroot_$platform=$oldest_glibc"
    environment headers linux-64 --no-deps cli11 libboost-headers libboost-devel nlohmann_json
    mkdir -p "$work/headers/debian" && cp -ru /usr/include/protozero "$work/headers/debian"
    tools=$work/compiler-$architecture/bin/$architecture-conda-linux-gnu-
    # shellcheck disable=SC2034 # The callers use it.
    cmake_for_target=(cmake -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG"
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$architecture"
        -DCMAKE_C_COMPILER="${tools}gcc" -DCMAKE_CXX_COMPILER="${tools}g++"
        -DCMAKE_FIND_ROOT_PATH="$libraries;$work/headers;$("${tools}gcc" -print-sysroot)"
        -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
        -DCMAKE_PREFIX_PATH="$libraries;$work/headers" -DCMAKE_INSTALL_PREFIX="$libraries" -DCMAKE_INSTALL_LIBDIR=lib
        -DCMAKE_{EXE,SHARED}_LINKER_FLAGS="-Wl,--as-needed,--disable-new-dtags,-rpath-link,$libraries/lib")
    export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig
}

# usage: build_programs FOLDER TARGET CMAKE_OPTION...
build_programs() {
    local folder=$work/$1 target=$2
    shift 2
    # An RPATH, unlike a RUNPATH, also serves the libraries' own needs, and goes before LD_LIBRARY_PATH.
    # shellcheck disable=SC2016 # The loader expands it.
    "${cmake_for_target[@]}" -S "$root" -B "$folder" -DBUILD_TESTING=OFF -DHAVE_MOLD=OFF \
        -DPROTOZERO_INCLUDE_DIR="$work/headers/debian" -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON \
        -DCMAKE_INSTALL_RPATH='$ORIGIN/../lib' "$@"
    cmake --build "$folder" --parallel "$(nproc)" --target "$target"
}

# Copies the licence of the conda package that owns a file of an environment.
copy_licence() {
    local prefix=$1 file=$2 target=$3 record unpacked
    record=$(grep -lF "\"$file\"" "$prefix"/conda-meta/*.json | head -1) || return 0
    unpacked=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
    target=$target/share/licences/$(basename "$record" .json)
    mkdir -p "$target"
    grep -m1 '"license":' "$record" >"$target/summary"
    if [[ -d $unpacked/info/licenses ]]; then cp -r "$unpacked/info/licenses/." "$target"; fi
}

# usage: bundle_libraries LIBRARIES TARGET FILE...
# Copies all that the files need into TARGET/lib, with its licences. glibc alone stays the host's.
bundle_libraries() {
    local prefix=$1 target=$2 name
    shift 2
    mkdir -p "$target/lib"
    for name in $("${tools}readelf" -d "$@" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
        [[ -e $target/lib/$name || ! -e $prefix/lib/$name ]] && continue
        cp -L "$prefix/lib/$name" "$target/lib"
        "${tools}strip" --strip-unneeded "$target/lib/$name"
        copy_licence "$prefix" "lib/$name" "$target"
        bundle_libraries "$prefix" "$target" "$target/lib/$name"
    done
}

# Adds the licences of Stepscope and of the libraries that are compiled into it, and packs the folder.
pack_folder() {
    local folder=$1 package
    install -Dm644 "$root/LICENSE" "$folder/share/licences/stepscope/LICENSE"
    install -Dm644 /usr/share/doc/libprotozero-dev/copyright "$folder/share/licences/protozero/copyright"
    for package in include/CLI/CLI.hpp include/boost/version.hpp include/nlohmann/json.hpp; do
        copy_licence "$work/headers" "$package" "$folder"
    done
    tar -C "$(dirname "$folder")" --owner=0 --group=0 --sort=name -czf "$packages/$(basename "$folder").tar.gz" \
        "$(basename "$folder")"
}
