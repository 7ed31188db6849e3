# Spreads one run over four CI machines. Fill in VAWARD_REPOSITORY.
name: Ten million games

on: workflow_dispatch

permissions:
  contents: read

env:
  VAWARD_REPOSITORY: OWNER/NAME # The repository that publishes Vaward's releases.
  VAWARD_VERSION: v0.2.0
  GH_TOKEN: ${{ github.token }}

jobs:
  play:
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: gh release download "$VAWARD_VERSION" --repo "$VAWARD_REPOSITORY" --pattern vaward-linux-x86_64.tar.gz --output - | tar -xz vaward
      - run: ./vaward run barnet --games 10000000 --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out part
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: part

  merge:
    needs: play
    runs-on: ubuntu-latest
    steps:
      - run: gh release download "$VAWARD_VERSION" --repo "$VAWARD_REPOSITORY" --pattern vaward-linux-x86_64.tar.gz --output - | tar -xz vaward
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
      - run: ./vaward merge part-* --out results
      - uses: actions/upload-artifact@v4
        with:
          name: results
          path: results
