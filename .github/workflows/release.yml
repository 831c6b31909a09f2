name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  downloads:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs a C library as new as the one it was built on, so this one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build and unpack on Linux
        if: runner.os == 'Linux'
        run: |
          make bundle
          mkdir unpacked
          tar -xf dist/*.tar.xz -C unpacked --strip-components 1
          echo "BITPRESS=$PWD/unpacked/bitpress" >> "$GITHUB_ENV"
      - name: Build and unpack on macOS
        if: runner.os == 'macOS'
        run: |
          brew install pango
          make bundle
          brew uninstall --ignore-dependencies pango  # the app must use its own
          ditto -x -k dist/*.zip unpacked
          echo "BITPRESS=$PWD/unpacked/Bitpress.app/Contents/MacOS/bitpress" >> "$GITHUB_ENV"
      - name: Build and install on Windows
        if: runner.os == 'Windows'
        run: |
          /c/msys64/usr/bin/pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-pango
          choco install nsis --yes --no-progress
          PATH="$PATH:/c/Program Files (x86)/NSIS" python packaging/bundle.py
          installers=(dist/*.exe)
          "${installers[0]}" //S
          echo "BITPRESS=$LOCALAPPDATA/Programs/Bitpress/bitpress.exe" >> "$GITHUB_ENV"
      - name: Make a book and read it back
        run: python packaging/try_download.py "$BITPRESS"
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.os }}
          path: dist/*

  draft:
    needs: downloads
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - name: Attach the downloads to a draft release
        run: gh release create "$GITHUB_REF_NAME" ./* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install cibuildwheel
      - run: python -m cibuildwheel --output-dir dist
        env:
          CIBW_BUILD: "cp311-*" # one abi3 wheel serves every later Python
          CIBW_SKIP: "*-musllinux_*"
          CIBW_ARCHS: auto64
      - name: Install Pango on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Install Pango on macOS
        if: runner.os == 'macOS'
        run: |
          brew install pango
          echo "PANGO_FOLDER=$(brew --prefix)/lib" >> "$GITHUB_ENV"
      - name: Install Pango on Windows
        if: runner.os == 'Windows'
        run: |
          /c/msys64/usr/bin/pacman -S --noconfirm mingw-w64-ucrt-x86_64-pango
          echo 'WEASYPRINT_DLL_DIRECTORIES=C:\msys64\ucrt64\bin' >> "$GITHUB_ENV"
      - name: Check the pinned ids, make a book and read it back
        run: |
          # macOS drops DYLD_ variables when it starts a shell, so it is set here.
          export DYLD_FALLBACK_LIBRARY_PATH="${PANGO_FOLDER:-}"
          python -m pip install dist/*.whl
          python tools/check_pinned.py "C kernel"
          python tools/check_install.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
