# Pushing a tag such as v0.2.0 publishes binaries and wheels, so that designers need no Rust.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A binary needs the C library that it was built with, so these are built in an older system.
          - { os: ubuntu-24.04, name: linux-x86_64, container: "buildpack-deps:jammy" }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, container: "buildpack-deps:jammy" }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      PROGRAM: vaward${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: llvm-tools
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv run --no-project --with maturin -- "$BASH" .ci/dist
      - name: Try the binary and the wheel
        run: |
          test "$("target/released/$PROGRAM" --version)" = "vaward ${GITHUB_REF_NAME#v}"
          "target/released/$PROGRAM" run barnet --games 1000 --out target/trial
          uv run --no-project --with target/released/*.whl --with matplotlib examples/flight_level.py
      - name: Pack them
        run: |
          mkdir dist
          mv target/released/*.whl dist
          tar -czf "dist/vaward-${{ matrix.name }}.tar.gz" LICENSE README.md docs examples -C target/released "$PROGRAM"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum vaward-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes vaward-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
