name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      # One test builds the files that git tracks, so the checkout must be a real one.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*' && bash .ci/run

  # These two have never been run. Microsoft's compiler is not supported, so Windows builds with MinGW.
  port:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: macos-latest, triplet: arm64-osx, c: clang, cxx: clang++}
          - {system: windows-latest, triplet: x64-mingw-static, c: gcc, cxx: g++}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      CC: ${{ matrix.c }}
      CXX: ${{ matrix.cxx }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Baking the samples needs GNU Make 4.3, and Apple's is older.
      - if: runner.os == 'macOS'
        run: brew install make ninja pkgconf
      - run: >-
          cmake -B build -G Ninja --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }} -DVCPKG_HOST_TRIPLET=${{ matrix.triplet }}
      - run: cmake --build build
      - run: python -m pip install pytest pillow numpy
      - run: python -m pytest -q tests/tools/test_frozen.py
