# shellcheck shell=bash
# Creates conda environments on demand. Sourced by ci/with-env and ci/with-dpcpp.

litmus_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Outside the checkout: clones share it, and conda's compilers reject a prefix with a space.
litmus_cache=${SYCL_LITMUS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sycl-litmus}

setup_failed() {
  echo "sycl-litmus: $*" >&2
  exit 2
}

[[ $OSTYPE == linux* ]] ||
  setup_failed "the launcher needs Linux; for 'list' and 'report' here, run: pip install '$litmus_root'"

# create_environment PREFIX SPEC...
create_environment() {
  local prefix=$1 client
  shift
  for client in micromamba mamba conda; do
    if command -v "$client" >/dev/null; then
      "$client" create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
      return
    fi
  done
  python3 -m pip install --quiet --upgrade --target "$litmus_cache/rattler" 'py-rattler==0.30.0' &&
    PYTHONPATH=$litmus_cache/rattler python3 "$litmus_root/ci/lib/create_environment.py" "$prefix" "$@"
}

# ensure_environment NAME SPEC...  Prints the prefix. Other specs give another prefix.
ensure_environment() {
  local name=$1 prefix
  shift
  prefix=$litmus_cache/$name-$(printf '%s\n' "$@" | sha256sum | cut -c1-12)
  if [[ ! -e $prefix/.complete ]]; then
    [[ $prefix != *[[:space:]]* ]] ||
      setup_failed "conda cannot install under '$litmus_cache': set SYCL_LITMUS_CACHE to a path without spaces"
    mkdir -p "$litmus_cache" || setup_failed "cannot create '$litmus_cache': set SYCL_LITMUS_CACHE"
    (
      flock 9
      [[ ! -e $prefix/.complete ]] || exit 0
      echo "sycl-litmus: installing the $name environment in $prefix"
      rm -rf "$prefix" # What an interrupted set-up left.
      create_environment "$prefix" "$@" && touch "$prefix/.complete"
    ) 9>"$litmus_cache/setup.lock" >&2 ||
      setup_failed "could not install the $name environment; it needs conda-forge, and micromamba, mamba, conda or pip"
  fi
  echo "$prefix"
}
