#!/usr/bin/env bash
# The body of action.yml.
set -euo pipefail
IFS=$'\n'
root=$(dirname "$0")/../..

add_flag() {
  case $2 in
  true) arguments+=("--$1") ;;
  false) ;;
  *) echo "sycl-litmus: the input '$1' must be true or false" >&2 && exit 2 ;;
  esac
}

if [[ -n ${INPUT_RESULTS:-} ]]; then
  # shellcheck disable=SC2206 # One path a line, with its globs expanded.
  arguments=(report "--out=$INPUT_OUT" -- $INPUT_RESULTS)
elif [[ -n ${INPUT_IMPL:-} ]]; then
  set -o noglob # These globs are for case ids, not files.
  arguments=(
    run "--impl=$INPUT_IMPL" "--out=$INPUT_OUT"
    ${INPUT_EXPECTED:+"--expected=$INPUT_EXPECTED"}
    ${INPUT_DEVICE:+"--device=$INPUT_DEVICE"}
    ${INPUT_SHARD:+"--shard=$INPUT_SHARD"}
    ${INPUT_TIMEOUT_SCALE:+"--timeout-scale=$INPUT_TIMEOUT_SCALE"}
    ${INPUT_BUILD_DIR:+"--build-dir=$INPUT_BUILD_DIR"}
    ${INPUT_JOBS:+"-j$INPUT_JOBS"}
  )
  for selector in ${INPUT_EXCLUDE:-}; do arguments+=("--exclude=$selector"); done
  add_flag build-only "${INPUT_BUILD_ONLY:-false}"
  add_flag no-build "${INPUT_NO_BUILD:-false}"
  # shellcheck disable=SC2206
  arguments+=(-- ${INPUT_SELECT:-})
else
  # Falling back on the bundled runtime would be green without testing anything of the user's.
  echo "sycl-litmus: the action needs the input 'impl', or else 'results'" >&2
  exit 2
fi

started=$(mktemp)
trap 'rm -f "$started"' EXIT
status=0
"$root/sycl-litmus" "${arguments[@]}" || status=$?
echo "status=$status" >>"$GITHUB_OUTPUT"
# A report left by an earlier job must not pass for this one's.
if [[ $INPUT_OUT/report.md -nt $started ]]; then
  cat -- "$INPUT_OUT/report.md" >>"$GITHUB_STEP_SUMMARY"
  "$root/ci/with-env" python -P -m sycl_litmus_tools.action_outputs -- "$INPUT_OUT" >>"$GITHUB_OUTPUT"
fi
exit "$status"
