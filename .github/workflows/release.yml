# Builds a binary and a wheel for each system. A tag such as v0.2.0 also gets a draft release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      # The binary then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      BINARY: stress${{ matrix.suffix }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels
      - name: Take the binary out of the wheel
        run: |
          mkdir dist
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/"$BINARY" .
          chmod +x "$BINARY"
          tar -czf "dist/stress-$TARGET.tar.gz" "$BINARY" LICENSE
      - name: Try it
        if: matrix.target != 'x86_64-apple-darwin'
        working-directory: examples/max-subarray
        run: |
          "../../$BINARY" brute.py brute.py --statement page.txt --iters 200
          "../../$BINARY" solution.cpp brute.py gen.py --no-save && status=0 || status=$?
          test "$status" = 1
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
