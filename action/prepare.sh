#!/usr/bin/env bash
# Refuses a wrong input before the slow steps, and names the folders, the cache and the artifact.
set -euo pipefail

refuse() {
  echo "::error::$1"
  exit 2
}

boolean() {
  case $1 in
    true | True | TRUE) echo true ;;
    false | False | FALSE | '') echo false ;;
    *) return 1 ;;
  esac
}

[[ -e $CHECKOUT/.git ]] || refuse 'There is no checkout at the input "path". Put actions/checkout before this step.'
[[ $ARTIFACT != *[$'\r\n\\/":<>|*?']* ]] || refuse 'The input "artifact" must be one line, without any of \ / " : < > | * ?'
if [[ -n $BRANCH ]] && ! git check-ref-format "refs/heads/$BRANCH"; then
  refuse 'The input "branch" is not a name that git allows.'
fi
[[ ${RETENTION_DAYS:-} =~ ^[0-9]*$ ]] || refuse 'The input "retention-days" must be a whole number.'

is_ready=$(boolean "$READY") || refuse 'The input "ready" must be true or false.'
is_empty_allowed=$(boolean "${ALLOW_EMPTY:-}") || refuse 'The input "allow-empty" must be true or false.'

part=
if [[ -n $SHARD ]]; then
  if ! [[ $SHARD =~ ^([1-9][0-9]{0,5})/([1-9][0-9]{0,5})$ ]] || ((BASH_REMATCH[1] > BASH_REMATCH[2])); then
    refuse 'The input "shard" must be K/N with K from 1 to N, such as 2/4.'
  fi
  part=${BASH_REMATCH[1]}-of-${BASH_REMATCH[2]}
fi

# Caches are found by prefix. A digest has a fixed length, so no job's key begins with another's.
key=devcontext-$(printf '%s\n' "$CHECKOUT" "$ARTIFACT" "$BRANCH" "$SHARD" | git hash-object --stdin | cut -c1-16)
work=$RUNNER_TEMP/$key
mkdir -p "$work/cache"

cat >> "$GITHUB_OUTPUT" << END
key=$key
work=$work
cache=$work/cache
out=$work/cache/out
suffix=${part:+.$part}
artifact=$ARTIFACT${part:+-$part}
ready=$is_ready
allow-empty=$is_empty_allowed
END
