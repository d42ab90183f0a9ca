#!/usr/bin/env bash
# Builds the page, lints and type-checks it, and drives it in headless Chromium.
# CHROMIUM names the browser, if it is not on the PATH. Arguments go to `playwright test`.
set -euo pipefail
cd "$(dirname "$0")"
source ./toolchain.sh

if ! node tests/browser.js; then
  command -v apt-get >/dev/null || exit 1
  ((EUID == 0)) && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium
fi

./build.sh # runs tsc, the type checker
cargo fmt --check -p tileslide-web -p tileslide-bindgen
cargo clippy --target $wasm -- -D warnings
cargo clippy -p tileslide-bindgen -- -D warnings
npx biome ci --error-on-warnings
npx playwright test "$@"
