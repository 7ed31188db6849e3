# Pushing a tag such as v0.2.0 publishes binaries, so that designers need no Rust.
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
      - run: cargo build --profile dist --locked -p vaward
      - name: Try the binary
        run: |
          test "$("target/dist/$PROGRAM" --version)" = "vaward ${GITHUB_REF_NAME#v}"
          "target/dist/$PROGRAM" run barnet --games 1000 --out target/trial
      - name: Pack it
        run: |
          mkdir dist
          tar -czf "dist/vaward-${{ matrix.name }}.tar.gz" LICENSE README.md docs examples -C target/dist "$PROGRAM"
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
