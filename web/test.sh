#!/usr/bin/env bash
# Builds the page, lints and type-checks it, and drives it in Chromium, Firefox and WebKit.
# CHROMIUM names the browser, if it is not on the PATH. Arguments go to `playwright test`.
set -euo pipefail
cd "$(dirname "$0")"
source ./toolchain.sh

read -ra missing < <(node tests/browser.js)
if ((${#missing[@]})) && command -v apt-get >/dev/null; then
  ((EUID == 0)) && as_root=() || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

./build.sh # runs tsc, the type checker
cargo fmt --check -p tileslide-web -p tileslide-bindgen
cargo clippy --target $wasm -- -D warnings
cargo clippy -p tileslide-bindgen -- -D warnings
npx biome ci --error-on-warnings
npx playwright test "$@"
