# Copy this to .github/workflows/. Replace OWNER with the place where you get sycl-litmus, and
# COMMIT with the full hash of the commit that you have chosen.
name: sycl-litmus

on: [push, pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - name: Build and install your implementation
        run: |
          cmake -B build -DCMAKE_INSTALL_PREFIX="$PWD/install"
          cmake --build build --target install
          echo "CMAKE_PREFIX_PATH=$PWD/install" >>"$GITHUB_ENV"
      - uses: OWNER/sycl-litmus@COMMIT
        with:
          impl: ci/litmus-profile.toml
          expected: ci/litmus-expected.toml
          shard: ${{ matrix.shard }}/3
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: litmus-shard-${{ matrix.shard }}
          path: litmus-report/results.json

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: litmus-shard-*
          path: shards
      - uses: OWNER/sycl-litmus@COMMIT
        with:
          results: shards/*
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: litmus-report
          path: litmus-report
