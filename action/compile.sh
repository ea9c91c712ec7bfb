#!/usr/bin/env bash
# Exports the issues, restores the branch, and runs `batch` and `report`. It fails only if there is nothing to deliver.
set -euo pipefail

index=$WORK/cache/index.sqlite
out=$WORK/cache/out
flags=("--repo=$CHECKOUT" "--index=$index" "--out=$out" --format=json)

devcontext() {
  node "$GITHUB_ACTION_PATH/dist/bin/devcontext.js" "$@"
}

# Copies messages to the job summary.
note() {
  tee -a "$WORK/messages.txt"
}

# Adds the flag once for each line that is not blank. With `=`, a value cannot pass for another flag.
repeat() {
  local value
  while IFS=$' \t\r' read -r value; do
    if [[ -n $value ]]; then flags+=("$1=$value"); fi
  done <<< "$2"
}

# Messages quote issues, and the runner would obey a workflow command in one.
resume=$(node --print 'crypto.randomUUID()')
echo "::stop-commands::$resume"
# The kept export stays out of the cache: it may hold confidential issues, and would outlive a change to "none".
trap 'rm -f "$index.issues.jsonl" "$WORK/issues.json"; echo "::$resume::"' EXIT
exec 2>&1
: > "$WORK/messages.txt"

case $ISSUES in
  none) ;;
  gh | '')
    (cd -- "$CHECKOUT" && node "$GITHUB_ACTION_PATH/action/export.js") 2>&1 > "$WORK/issues.json" | note
    flags+=("--issues=$WORK/issues.json")
    ;;
  *) flags+=("--issues=$ISSUES") ;;
esac

repeat --label "$LABEL"
repeat --without-label "$WITHOUT_LABEL"
repeat --only "$ONLY"
repeat --pack "${PACK:-}"
repeat --budget "$BUDGET"
repeat --shard "$SHARD"
if [[ $READY == true ]]; then flags+=(--ready); fi
if [[ ${ALLOW_EMPTY:-} == true ]]; then flags+=(--allow-empty); fi

if [[ -n ${BRANCH:-} ]]; then OUT=$out node "$GITHUB_ACTION_PATH/action/restore.js" 2>&1 | note; fi

status=0
devcontext batch "${flags[@]}" 2>&1 > "$WORK/summary.json" | note || status=$?
# Exit code 1 without a summary is a run that broke off. The folder then holds an earlier run's manifest.
if ((status > 1)) || [[ ! -s $WORK/summary.json ]]; then exit $((status > 0 ? status : 1)); fi
if [[ -n ${BRANCH:-} ]]; then OUT=$out node "$GITHUB_ACTION_PATH/action/prune.js"; fi

report=$out/report$SUFFIX.html
rm -f "$report"
# The plan is of the whole backlog, so one shard makes it.
flags=("--repo=$CHECKOUT" "--index=$index" "--out=$out" "--file=$report" --format=json)
repeat --agents "${AGENTS:-}"
if [[ $SUFFIX != '' && $SUFFIX != .1-of-* ]]; then flags+=(--no-plan); fi
devcontext report "${flags[@]}" 2>&1 > "$WORK/report.json" | note || status=1

if ((status == 0)); then echo complete=true; else echo complete=false; fi >> "$GITHUB_OUTPUT"
