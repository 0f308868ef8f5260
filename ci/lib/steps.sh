# shellcheck shell=bash
# Runs every step of a script even if one fails. A log that is cut to its end still says why.

step_logs=$(mktemp -d) # Those of the steps that have failed, or are running.

# step NAME COMMAND...
step() {
  local name=$1 start=$SECONDS
  shift
  printf '\n== %s\n' "$name"
  "$@" 2>&1 | tee "$step_logs/$name"
  ((PIPESTATUS[0] != 0)) || rm "$step_logs/$name"
  printf '== %s took %d s\n' "$name" $((SECONDS - start))
}

finish() {
  local log status=0
  for log in "$step_logs"/*; do
    [[ -e $log ]] || continue
    printf '\nFAILED: %s\n' "${log##*/}"
    tail -n 36 "$log"
    status=1
  done
  rm -r "$step_logs"
  return "$status"
}
