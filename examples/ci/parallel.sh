#!/usr/bin/env bash
# One run in N shards under GNU parallel: parallel.sh N [ARGUMENTS OF judge]...
# The result is in merged.json and the exit code. With HOSTS=one,two the shards run there over SSH;
# each host needs `judge` on its PATH and this folder at the same path.
set -euo pipefail
count=$1
shift
shards=$(mktemp -d)
trap 'rm -rf "$shards"' EXIT

# A shard that fails is the merge's to report.
seq "$count" | parallel ${HOSTS:+--sshlogin "$HOSTS" --workdir "$PWD"} --quote --results "$shards/{}/" \
    judge run --quiet --jobs 1 --shard "{}/$count" --json - "$@" >/dev/null 2>&1 || true
judge merge "$shards"/*/stdout --json merged.json
