#!/usr/bin/env bash
# Builds the page and the module into web/dist.
set -euo pipefail
cd "$(dirname "$0")"
source ./toolchain.sh

cargo build --release --target $wasm --target-dir target
cargo run -p tileslide-bindgen --target-dir target -- target/$wasm/release/tileslide_web.wasm page/wasm

rm -rf dist
npx tsc
npx esbuild page/{main,worker,tileslide}.ts page/style.css --bundle --minify --format=esm --target=es2022 --outdir=dist --log-level=warning
cp target/types/tileslide.d.ts page/wasm/core_bg.wasm dist
cp page/{index.html,icon.svg} dist
