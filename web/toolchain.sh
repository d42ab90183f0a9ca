# shellcheck shell=bash
# Sourced by the other scripts: puts a Rust that can build for wasm32 on the PATH, and installs the
# npm packages.

wasm=wasm32-unknown-unknown

if [[ ! -d $(rustc --print target-libdir --target $wasm) ]]; then
  if command -v micromamba >/dev/null; then
    rust=${XDG_CACHE_HOME:-$HOME/.cache}/tileslide-wasm-toolchain
    [[ -d $rust/lib/rustlib/$wasm ]] ||
      micromamba create -y -q -p "$rust" -c conda-forge rust=1.96.0 "rust-std-$wasm=1.96.0"
    PATH=$rust/bin:$PATH
  else
    rustup target add $wasm
  fi
fi

[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
