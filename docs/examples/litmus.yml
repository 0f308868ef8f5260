# Copy this to .github/workflows/. Replace OWNER with the place where you get sycl-litmus, and
# COMMIT with the full hash of the commit that you have chosen.
name: sycl-litmus

on: [push, pull_request]

permissions:
  contents: read

jobs:
  litmus:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - name: Build and install your implementation
        run: |
          cmake -B build -DCMAKE_INSTALL_PREFIX="$PWD/install"
          cmake --build build --target install
          echo "CMAKE_PREFIX_PATH=$PWD/install" >>"$GITHUB_ENV"
      - name: Keep the suite's tools between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/sycl-litmus
          key: sycl-litmus-${{ runner.os }}-${{ runner.arch }}-COMMIT
      - id: litmus
        uses: OWNER/sycl-litmus@COMMIT
        with:
          impl: ci/litmus-profile.toml
          expected: ci/litmus-expected.toml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.litmus.outputs.report }}
        with:
          name: litmus-report
          path: ${{ steps.litmus.outputs.report }}
