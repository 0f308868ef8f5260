name: sycl-litmus
description: >-
  Tests the host runtime of a SYCL implementation, or an OpenCL driver's external memory, and puts
  the report in the job's summary.
branding:
  icon: check-circle
  color: purple

inputs:
  impl:
    description: A built-in profile, or the path of a profile file.
  expected:
    description: The file of known departures. By default, the profile's own.
  select:
    description: Selectors of rules or cases, one a line. By default, every case.
  exclude:
    description: Selectors of cases that must not run, one a line.
  jobs:
    description: How many processes to use at a time. 1 suits a device that takes one process.
  build-only:
    description: true builds the cases in build-dir, and runs nothing.
    default: "false"
  no-build:
    description: true runs what build-only has built.
    default: "false"
  device:
    description: cpu, gpu, accelerator, or a part of the device's name.
  shard:
    description: I/N, to build and run only part I of N.
  timeout-scale:
    description: Multiplies every time limit, for simulators.
  build-dir:
    description: Where to build.
    default: litmus-build
  results:
    description: >-
      Results files or their folders, one a line; globs work. With this the action runs nothing,
      and merges or compares them instead.
  out:
    description: Where to write the report.
    default: litmus-report

outputs:
  status:
    description: The exit status of sycl-litmus.
    value: ${{ steps.litmus.outputs.status }}
  report:
    description: The folder of the report. Empty if none was written.
    value: ${{ steps.litmus.outputs.report }}
  faults:
    description: How many faults were found, known ones too. Empty for a comparison.
    value: ${{ steps.litmus.outputs.faults }}
  broken-rules:
    description: How many must rules they break. Empty for a comparison.
    value: ${{ steps.litmus.outputs.broken-rules }}
  unexpected:
    description: How many verdicts and incidents differ from the expectations. Empty for a comparison.
    value: ${{ steps.litmus.outputs.unexpected }}

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so the shell never reads them as code.
    - id: litmus
      shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/lib/action.sh"'
      env:
        INPUT_IMPL: ${{ inputs.impl }}
        INPUT_EXPECTED: ${{ inputs.expected }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_JOBS: ${{ inputs.jobs }}
        INPUT_BUILD_ONLY: ${{ inputs.build-only }}
        INPUT_NO_BUILD: ${{ inputs.no-build }}
        INPUT_DEVICE: ${{ inputs.device }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_TIMEOUT_SCALE: ${{ inputs.timeout-scale }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_OUT: ${{ inputs.out }}
