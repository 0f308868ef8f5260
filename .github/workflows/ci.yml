name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CHANGE_BASE: ${{ github.event.pull_request.base.sha || 'HEAD~' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/cache@v5
        with:
          path: ~/.cache/sycl-litmus
          key: ${{ github.job }}-${{ hashFiles('environment.yml', 'ci/with-dpcpp') }}
      - run: ci/test

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v5
        with:
          path: ~/.cache/sycl-litmus
          key: ${{ github.job }}-${{ hashFiles('environment.yml', 'ci/with-dpcpp') }}
      - uses: ./
        with:
          impl: bundled
          select: placeholder.*
