name: sycl-litmus
description: >-
  Tests a SYCL or OpenCL implementation against the rules that Khronos clarified, and puts the
  report in the job's summary.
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

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so the shell never reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/lib/action.sh"'
      env:
        INPUT_IMPL: ${{ inputs.impl }}
        INPUT_EXPECTED: ${{ inputs.expected }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_DEVICE: ${{ inputs.device }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_TIMEOUT_SCALE: ${{ inputs.timeout-scale }}
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_OUT: ${{ inputs.out }}
