#!/usr/bin/env bash
# Runs the tests again and again beside a busy loop on every core: loaded.sh [TIMES]. It needs cargo-nextest.
set -euo pipefail
cd "$(dirname "$0")/../.."
export CI=true
cores=$(getconf _NPROCESSORS_ONLN)
cargo nextest run --no-run

loops=()
trap 'kill "${loops[@]}"' EXIT
for _ in $(seq "$cores"); do
    while :; do :; done &
    loops+=($!)
done

failed=0
for round in $(seq "${1:-20}"); do
    echo "round $round"
    cargo nextest run --no-fail-fast --test-threads $((cores * 6)) --status-level fail || failed=$((failed + 1))
done
echo "$failed rounds failed"
[ "$failed" = 0 ]
