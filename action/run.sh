#!/usr/bin/env bash
# The steps of action.yml, which only passes its inputs here and keeps the cache.
set -euo pipefail
source_folder="$(cd "$(dirname "$0")/.." && pwd)"
installed="$RUNNER_TEMP/truedoc"

# Names the build by its source. A runner downloads an action without its git directory.
key() {
  cd "$source_folder"
  local hash
  hash=$(find Cargo.toml Cargo.lock build.rs hooks src -type f | LC_ALL=C sort |
    xargs git hash-object --no-filters | git hash-object --stdin)
  echo "key=truedoc-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
}

build() {
  # From here, the checked repository's toolchain file and cargo settings have no say.
  cd "$source_folder"
  command -v cargo >/dev/null || stop "building truedoc needs Rust 1.88 or later on the runner"
  cargo install --locked --path . --root "$installed" --target-dir "$RUNNER_TEMP/truedoc-build"
}

check() {
  git rev-parse --git-dir >/dev/null 2>&1 ||
    stop "there is no repository here; put actions/checkout before this step"
  case "${INPUT_FAIL:=true}" in
    true | false) ;;
    *) stop "the input \`fail\` is true or false" ;;
  esac

  # Annotations count the lines of a pull request's head, not of the merge that is checked out.
  local head base arguments code=0
  head=$(commit "${EVENT_HEAD:-$(git rev-parse HEAD)}") || stop "cannot fetch the commit to check"
  base=$(base)
  read -r -d '' -a arguments <<<"${INPUT_ARGS:-}" || true
  set -- check --rev "$head" ${base:+--since "$base"} ${arguments[@]+"${arguments[@]}"}

  "$installed/bin/truedoc" "$@" --format github || code=$?
  [ "$code" -le 1 ] || stop "truedoc could not check the repository"
  "$installed/bin/truedoc" "$@" --format markdown >>"$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
  if [ "$code" -eq 0 ]; then
    echo "clean=true" >>"$GITHUB_OUTPUT"
  else
    echo "clean=false" >>"$GITHUB_OUTPUT"
    [ "$INPUT_FAIL" = false ] || exit 1
  fi
}

# Prints the commit to compare with, or nothing if everything is to be checked.
base() {
  if [ "${INPUT_SINCE:-}" = none ]; then
    return
  elif [ -n "${INPUT_SINCE:-}" ]; then
    commit "$INPUT_SINCE" || stop "the input \`since\` names no commit, here or at origin"
  elif [ -n "${EVENT_HEAD:-}" ]; then
    commit "$EVENT_BASE" || stop "cannot fetch the pull request's base"
  elif [ -n "${EVENT_BASE:-}" ]; then
    # A new branch starts from zeros, and a forced push from a commit that may be gone.
    if [[ "$EVENT_BASE" == *[!0]* ]] && commit "$EVENT_BASE"; then
      return
    elif [ -n "${DEFAULT_BRANCH:-}" ] && [ "${GITHUB_REF:-}" != "refs/heads/$DEFAULT_BRANCH" ]; then
      commit "origin/$DEFAULT_BRANCH" || true
    fi
  fi
}

# Prints a revision's commit, once it has been fetched with all of its history.
commit() {
  if resolve "$1" >/dev/null; then
    # Without the history less is found, and the summary says so.
    ! is_shallow || fetch "$(resolve "$1")" ||
      echo "::warning title=truedoc::cannot fetch the history; check out with fetch-depth: 0" >&2
    resolve "$1"
  else
    fetch "${1#origin/}" && resolve FETCH_HEAD
  fi
}

resolve() {
  git rev-parse --verify --quiet --end-of-options "$1^{commit}"
}

is_shallow() {
  [ "$(git rev-parse --is-shallow-repository)" = true ]
}

fetch() (
  if [ -n "${INPUT_TOKEN:-}" ]; then
    # The token goes to this server only, and into no file or command line. An empty header
    # drops the one that actions/checkout may have left.
    header="http.$GITHUB_SERVER_URL/.extraheader"
    credentials=$(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\n')
    at=${GIT_CONFIG_COUNT:-0}
    export "GIT_CONFIG_KEY_$at=$header" "GIT_CONFIG_VALUE_$at=" \
      "GIT_CONFIG_KEY_$((at + 1))=$header" "GIT_CONFIG_VALUE_$((at + 1))=Authorization: Basic $credentials" \
      GIT_CONFIG_COUNT=$((at + 2))
  fi
  set -- --end-of-options origin "$1"
  if is_shallow; then set -- --unshallow "$@"; fi
  GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --no-recurse-submodules "$@" >&2
)

stop() {
  echo "::error title=truedoc::$1" >&2
  exit 2
}

case "${1:-}" in
  key | build | check) "$1" ;;
  *) stop "the steps are key, build and check" ;;
esac
