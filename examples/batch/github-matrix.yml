# Spreads one run over four CI machines.
name: Ten million games

on: workflow_dispatch

permissions:
  contents: read

env:
  VAWARD: https://github.com/OWNER/vaward # Where you got Vaward.

jobs:
  # Built once, as shards merge only if the same rules and bots played them.
  build:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$VAWARD" vaward --root .
      - uses: actions/upload-artifact@v4
        with:
          name: vaward
          path: bin/vaward

  play:
    needs: build
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: vaward
      - run: chmod +x vaward && ./vaward run barnet --games 10000000 --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out part
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: part

  merge:
    needs: play
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
      - run: chmod +x vaward/vaward && vaward/vaward merge part-* --out results
      - uses: actions/upload-artifact@v4
        with:
          name: results
          path: results
