#!/usr/bin/env bash
# floor.sh TASKS CHECK BRANCH: the git, check and agent calls of a run of several tasks, and nothing else. It checks the
# base, each task and the merged result, and proves each test that a task wrote. It keeps no record and survives nothing.
set -euo pipefail
tasks=$1 check=$2 branch=$3
trees=$INSTANT_FOLDER/$branch

agent() {
  "$CANDYLAND_CLAUDE" --mcp-config "$INSTANT_FOLDER/mcp.json" >/dev/null \
    <<<"{\"job\":\"$1\",\"doctrine\":[\"one\",\"two\"],\"task\":{\"id\":\"${2-}\"}}"
}

# One at a time, as Candyland runs them by default, since suites fight over ports and databases.
run_check() {
  CI=true flock "$INSTANT_FOLDER/check.lock" sh -c "${1-$check}" >/dev/null
}

build() {
  cd "$trees/$1"
  git reset --quiet --hard
  agent build "$1"
  git add --all
  git commit --quiet --message "$1"
  run_check
  rm -rf "$trees/$1"
}

# A proof's runs, in Candyland's order: head, base, restored, head, stubbed and control.
prove() {
  local head empty='exports.double = () => {};' test="$INSTANT_FOLDER/proof $1"
  head=$(<"$1.js")
  for source in "$head" '' "$empty" "$head" "$empty" "$head"; do
    echo "$source" >"$1.js"
    run_check "$test" 2>/dev/null || [[ $source != "$head" ]]
  done
}

git fetch --quiet origin
git checkout --quiet --no-track -b "$branch" origin/main
run_check &
agent plan
wait $!
for ((n = 1; n <= tasks; n++)); do
  ((n <= 4)) || wait -n
  # One at a time, since two of these race.
  git worktree add --quiet --no-checkout --no-track -b "$branch-t$n" "$trees/t$n" origin/main
  build "t$n" &
done
wait
git worktree prune

for ((n = 1; n <= tasks; n++)); do git merge --quiet --no-edit "$branch-t$n"; done
run_check
for ((n = 1; n <= tasks; n++)); do [[ ! -f t$n.test.js ]] || prove "t$n"; done
agent review
git push --quiet origin "$branch"
"$CANDYLAND_GH" api --method POST repos/benchmark/app/pulls </dev/null >/dev/null
