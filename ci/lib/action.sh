#!/usr/bin/env bash
# The body of action.yml.
set -euo pipefail
IFS=$'\n'

if [[ -n ${INPUT_RESULTS:-} ]]; then
  # shellcheck disable=SC2206 # One path a line, with its globs expanded.
  arguments=(report "--out=$INPUT_OUT" -- $INPUT_RESULTS)
elif [[ -n ${INPUT_IMPL:-} ]]; then
  set -o noglob # These globs are for case ids, not files.
  # shellcheck disable=SC2206
  arguments=(
    run "--impl=$INPUT_IMPL" "--out=$INPUT_OUT"
    ${INPUT_EXPECTED:+"--expected=$INPUT_EXPECTED"}
    ${INPUT_DEVICE:+"--device=$INPUT_DEVICE"}
    ${INPUT_SHARD:+"--shard=$INPUT_SHARD"}
    ${INPUT_TIMEOUT_SCALE:+"--timeout-scale=$INPUT_TIMEOUT_SCALE"}
    ${INPUT_BUILD_DIR:+"--build-dir=$INPUT_BUILD_DIR"}
    -- ${INPUT_SELECT:-}
  )
else
  # Falling back on the bundled runtime would be green without testing anything of the user's.
  echo "sycl-litmus: the action needs the input 'impl', or else 'results'" >&2
  exit 2
fi

started=$(mktemp)
trap 'rm -f "$started"' EXIT
status=0
"$(dirname "$0")/../../sycl-litmus" "${arguments[@]}" || status=$?
# A report left by an earlier job must not pass for this one's.
if [[ $INPUT_OUT/report.md -nt $started ]]; then
  cat -- "$INPUT_OUT/report.md" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
