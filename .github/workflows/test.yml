name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  rust:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable]
        include:
          # The oldest that Cargo.toml claims.
          - { os: ubuntu-latest, rust: "1.95" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ matrix.rust }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked

  # Every check, on the Debian whose packages the scripts name.
  all:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - run: apt-get update && apt-get install -y python3-venv && rustup component add clippy rustfmt
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
