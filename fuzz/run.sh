#!/usr/bin/env bash
# Fuzzes one target, for ten minutes or so many seconds: fuzz/run.sh boards [SECONDS]
set -euo pipefail
cd "$(dirname "$0")"
target=${1:?name a target: boards, records, moves, checkpoints or tables}

# Each line of a file in seeds/ is a first input, with \n for a newline.
mkdir -p "corpus/$target"
count=0
while IFS= read -r line; do
  printf '%b\n' "$line" >"corpus/$target/seed-$((++count))"
done <"seeds/$target.txt"

# With link-time optimisation, a build takes minutes longer.
export CARGO_PROFILE_RELEASE_LTO=off
# Stable Rust has no sanitizers, and all that is fuzzed is safe code but for the mapping of a table.
cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- -max_total_time="${2:-600}" -timeout=10
