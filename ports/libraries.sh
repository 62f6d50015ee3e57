# shellcheck shell=bash
# Builds libraries as archives from Debian's sources, so that every port has the same versions.

# build_libraries PORT PACKAGE...: into build/PORT/libraries, with ports/PORT.cmake as the toolchain if there is one.
build_libraries() {
    local port=$1 prefix=$PWD/build/$1/libraries package cross=""
    [[ $port != windows ]] || cross=x86_64-w64-mingw32-
    for package in "${@:2}"; do
        [[ ! -e $prefix/licenses/$package.txt ]] || continue
        echo "dev: building $package for the $port build" >&2
        unpack_source "$package" || return
        rm -rf "$prefix/work"
        mkdir -p "$prefix"/{include,lib/pkgconfig,licenses}
        cp -a "build/sources/$package" "$prefix/work"
        (cd "$prefix/work" && "make_${package//-/_}") >"$prefix/$package.log" 2>&1 ||
            { tail -n 30 "$prefix/$package.log" >&2 && return 1; }
        cp "$prefix/work/debian/copyright" "$prefix/licenses/$package.txt"
        rm -rf "$prefix/work"
    done
}

# with_cmake FOLDER FLAG...
with_cmake() {
    local toolchain=$prefix/../../../ports/$port.cmake
    [[ -e $toolchain ]] || toolchain=""
    cmake -S "$1" -B out -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:STRING=lib "${@:2}" &&
        cmake --build out -j "$(nproc)" && cmake --install out
}

# describe NAME LIBRARY: the pkg-config file that a library's Makefile doesn't write.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%q/include\nLibs: -L%q/lib -l%s\n' "$1" "$1" \
        "$(dpkg-parsechangelog -S Version)" "$prefix" "$prefix" "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

# archive NAME SOURCE...
archive() {
    "${cross}gcc" -O2 -I. -c "${@:2}" && "${cross}ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

make_cli11() { with_cmake . -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF; }
make_fmtlib() { with_cmake . -DFMT_{TEST,DOC}=OFF; }
make_nlohmann_json3() { with_cmake . -DJSON_BuildTests=OFF; }
make_libstb() { cp stb_image_write.h "$prefix/include"; }
make_highway() { with_cmake . -DHWY_ENABLE_{TESTS,EXAMPLES,CONTRIB}=OFF -DHWY_FORCE_STATIC_LIBS=ON; }
make_pugixml() { with_cmake .; }
make_libzstd() { with_cmake build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF; }
make_libjpeg_turbo() { with_cmake . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF; }
make_libsdl2() { with_cmake . -DSDL_{SHARED,TEST,HIDAPI}=OFF; }

make_libwebp() {
    with_cmake . -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
}

# JBIG is under the GPL, and it, LZMA and LERC are not what paint programs write.
make_tiff() { with_cmake . -D{jbig,lzma,lerc,cxx}=OFF -Dtiff-{tools,tests,contrib,docs}=OFF; }

make_giflib() {
    archive gif {d,e}gif_lib.c gifalloc.c gif_{err,hash}.c openbsd-reallocarray.c && cp gif_lib.h "$prefix/include"
}

make_libdeflate() {
    archive deflate lib/*.c lib/x86/*.c && cp libdeflate.h "$prefix/include" && describe libdeflate deflate
}

make_libisal() {
    make -f Makefile.unx -j "$(nproc)" lib units="crc igzip" AS=nasm ${cross:+arch=mingw CC=${cross}gcc AR=${cross}ar} &&
        cp bin/isa-l.a "$prefix/lib/libisal.a" && cp -r include "$prefix/include/isa-l" && describe libisal isal
}
