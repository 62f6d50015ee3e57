# shellcheck shell=bash disable=SC2154 # ./dev sets the lists of packages.
# Builds and tests for other systems. Each port's programs go to build/PORT/bin.

all_ports=(windows arm64 portable testing libcxx)
sources=(cli11 fmtlib nlohmann-json3 libstb highway pugixml libzstd libdeflate libisal libjpeg-turbo libwebp giflib tiff)

joined() {
    local IFS=,
    echo "$*"
}

build_windows() {
    need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev nasm ninja-build mandoc
    build_libraries windows "${sources[@]}" libsdl2
    cp /usr/share/doc/libz-mingw-w64-dev/copyright build/windows/libraries/licenses/zlib.txt
    cp /usr/share/doc/mingw-w64-common/copyright build/windows/libraries/licenses/mingw-w64.txt
    build windows build/windows
}

build_portable() {
    need zlib1g-dev nasm ninja-build
    build_libraries portable "${sources[@]}"
    cp /usr/share/doc/zlib1g-dev/copyright build/portable/libraries/licenses/zlib.txt
    cp /usr/share/doc/libc6/copyright build/portable/libraries/licenses/glibc.txt
    build portable build/portable
}

build_arm64() {
    need g++-aarch64-linux-gnu ninja-build symlinks
    unpack_suite build/roots/arm64 bookworm --variant=extract --architectures=arm64 \
        --include="$(joined libc6-dev "${libraries[@]}")"
    symlinks -cr build/roots/arm64 >/dev/null
    build arm64 build/arm64
}

# Sets `in_testing` to the words that run a command in Debian testing, which sees this folder, /tmp and the corpus.
unpack_testing() {
    need bubblewrap
    unpack_suite build/roots/testing testing --variant=essential \
        --include="$(joined "${building[@]}" ninja-build libcatch2-dev libpng-dev clang libc++-dev libc++abi-dev)"
    in_testing=(bwrap --bind "$PWD/build/roots/testing" / --dev /dev --proc /proc --bind /tmp /tmp --bind "$PWD" "$PWD"
        ${GRIDKILN_CORPUS:+--ro-bind "$GRIDKILN_CORPUS" "$GRIDKILN_CORPUS"} --setenv PATH /usr/bin)
}

# run_through PORT SUFFIX EMULATOR...: scripts in build/PORT/run that stand for the port's programs.
run_through() {
    local name
    mkdir -p "build/$1/run"
    for name in alphamerge tilegen worldgen rleencode lvlpack lvlplay; do
        printf '#!/usr/bin/env bash\nexec %s "$@"\n' "$(printf '%q ' "${@:3}" "$PWD/build/$1/bin/$name$2")" >"build/$1/run/$name"
        chmod +x "build/$1/run/$name"
    done
}

# test_port PORT: the CLI cases and the frozen tests, and the results beside the native ones. The judges are this system's.
test_port() {
    GRIDKILN_PORT=$1 GRIDKILN_BIN=build/$1/run "$python" -m pytest -q tests/cli tests/tools/test_frozen.py tests/ports ||
        (($? == 77))
}

port_windows() (
    build_windows
    need wine wine64 xvfb xauth xdotool
    export WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    run_through windows .exe /usr/lib/wine/wine64
    mkdir -p "$WINEPREFIX"
    # Wine's own services would otherwise start with each program, and keep its pipes open.
    trap 'wineserver --kill' EXIT
    wineserver --persistent
    wineboot </dev/null >build/windows/wine.log 2>&1
    test_port windows
)

port_arm64() {
    build_arm64
    need qemu-user
    run_through arm64 "" qemu-aarch64 -L "$PWD/build/roots/arm64"
    test_port arm64
}

test_in_testing() {
    run_through "$1" "" "${in_testing[@]}"
    test_port "$1"
}

# The programs of the tarball, on a system that they were not built on.
port_portable() {
    build_portable
    unpack_testing
    test_in_testing portable
}

# build_in_testing PORT TARGET...
build_in_testing() {
    unpack_testing
    "${in_testing[@]}" cmake --preset "$1" --log-level=WARNING >/dev/null
    "${in_testing[@]}" cmake --build "build/$1" -j "$jobs" --target "${@:2}"
}

port_testing() {
    build_in_testing testing lvlplay unit_tests
    "${in_testing[@]}" build/testing/tests/unit_tests '~[corpus]'
    test_in_testing testing
}

port_libcxx() {
    build_in_testing libcxx lvlplay
    test_in_testing libcxx
}

ports() {
    local port
    (($#)) || set -- "${all_ports[@]}"
    need "${testing[@]}"
    "$python" tests/ports/results.py build/bin build/native-results
    for port; do
        [[ " ${all_ports[*]} " == *" $port "* ]] || { echo "dev: the ports are ${all_ports[*]}" >&2 && exit 2; }
        "port_$port"
    done
}

package() {
    local kind
    (($#)) || set -- deb tarball zip
    for kind; do
        case $kind in
        deb) cpack --config build/CPackConfig.cmake -B build/package -G DEB ;;
        tarball) build_portable; cpack --config build/portable/CPackConfig.cmake -B build/package -G TGZ ;;
        zip) build_windows; cpack --config build/windows/CPackConfig.cmake -B build/package -G ZIP ;;
        *) echo "dev: the packages are deb, tarball and zip" >&2 && exit 2 ;;
        esac
    done
}
