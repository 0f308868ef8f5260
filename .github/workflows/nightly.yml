name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  nightly:
    runs-on: ubuntu-24.04
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        steps:
          - mutants personalities gates missing_names
          - repeats
          - address_sanitizer thread_sanitizer optimised
          - dpcpp_versions dpcpp_khr reproducers peers
          - explorer
    steps:
      - uses: actions/checkout@v7
      - run: ci/nightly ${{ matrix.steps }}
