# shellcheck shell=bash
# Runs every step of a script even if one fails, and names those that did.

failed_steps=()

# step NAME COMMAND...
step() {
  local name=$1 start=$SECONDS
  shift
  printf '\n== %s\n' "$name"
  "$@" || failed_steps+=("$name")
  printf '== %s took %d s\n' "$name" $((SECONDS - start))
}

finish() {
  ((${#failed_steps[@]})) || return 0
  printf 'FAILED: %s\n' "${failed_steps[@]}"
  return 1
}
