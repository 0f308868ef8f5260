# shellcheck shell=bash
# Runs every step of a script even if one fails. A log that is cut to its end still says why.

failed_steps=()
step_logs=$(mktemp -d)

# step NAME COMMAND...
step() {
  local name=$1 start=$SECONDS
  shift
  printf '\n== %s\n' "$name"
  "$@" 2>&1 | tee "$step_logs/${#failed_steps[@]}"
  ((PIPESTATUS[0] == 0)) || failed_steps+=("$name")
  printf '== %s took %d s\n' "$name" $((SECONDS - start))
}

finish() {
  local n
  for n in "${!failed_steps[@]}"; do
    printf '\nFAILED: %s\n' "${failed_steps[n]}"
    tail -n 36 "$step_logs/$n"
  done
  rm -r "$step_logs"
  ((${#failed_steps[@]} == 0))
}
