#!/usr/bin/env bash
# cargo-mutants over comparing, scoring, verdicts, the tally and the exit code. Further arguments go to cargo-mutants.
# Only these files' own unit tests may catch a mutant, which is quick, and stricter than the whole suite.
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo mutants --timeout 10 "$@" \
    --file 'src/check/*.rs' --file src/engine/verdict.rs --file src/report/tally.rs \
    --file src/model/expectation.rs --file src/model/report.rs \
    --file 'src/score/*.rs' --file src/model/score.rs --file src/model/scoring.rs \
    --cargo-arg --lib -- -- check:: score:: engine:: report::tally model::
