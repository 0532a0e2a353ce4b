#!/usr/bin/env bash
# Stands in for `claude` at the least cost: one shell, and one curl that fetches the doctrine and reports.
# The report of a job is the file $INSTANT_FOLDER/<job>.json. On a quest's tick, <job>.<tick>.json comes first.
# A coder writes <task id>.txt. If it has a report of its own, build.<task id>.json, it also writes a function and a test.
# With $INSTANT_SECONDS set, it first sleeps for that long.
set -euo pipefail

[[ $1 == --version ]] && echo "2.1.358 (Claude Code)" && exit
[[ $1 == auth ]] && exit
while [[ $1 != --mcp-config ]]; do shift; done
config=$(<"$2")
IFS= read -r -d '' brief || true

# Sets `found` to the first group of a pattern in a text.
find_in() { [[ $1 =~ $2 ]] && found=${BASH_REMATCH[1]}; }
find_in "$config" '"url":"([^"]*/comms/[^"]*)"' && comms=$found
find_in "$config" '"Authorization":"([^"]*)"' && bearer=$found
find_in "$brief" '"job":"([^"]*)"' && job=$found
find_in "$brief" '"doctrine":\[([^]]*)\]' && documents=$found
report=$INSTANT_FOLDER/$job.json
if find_in "$brief" '"tick":([0-9]+)' && [[ -f $INSTANT_FOLDER/$job.$found.json ]]; then
  report=$INSTANT_FOLDER/$job.$found.json
fi
task=-
if [[ $job == build ]] && find_in "$brief" '"task":\{"id":"([^"]*)"'; then
  task=$found
  # No two runs write the same, so none gains from what an earlier one has cached.
  echo "$task $EPOCHREALTIME" >"$task.txt"
  if [[ -f $INSTANT_FOLDER/build.$task.json ]]; then
    report=$INSTANT_FOLDER/build.$task.json
    echo "exports.double = (n) => { return 2 * n; };" >"$task.js"
    echo "require('node:assert').equal(require('./$task.js').double(2), 4);" >"$task.test.js"
  fi
fi

if [[ -n ${INSTANT_SECONDS-} ]]; then sleep "$INSTANT_SECONDS"; fi

requests=()
call() {
  requests+=(--next --silent --fail --output /dev/null --header "Authorization: $bearer"
    --header "Content-Type: application/json" --header "Accept: application/json, text/event-stream"
    --data-binary "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"$2\",\"arguments\":$3}}" "$1")
}
call "${comms/\/comms\//\/detritus\/}" kb_get "{\"names\":[$documents]}"
call "$comms" report "$(<"$report")"
curl "${requests[@]:1}"

echo '{"type":"result","subtype":"success","is_error":false,"terminal_reason":"completed","result":"Done."}'
echo "$job $task $EPOCHREALTIME" >>"$INSTANT_FOLDER/ends.log"
