# A tag such as v0.2.0 makes a draft release with its files. Nothing is sent to a registry.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}

defaults:
  run:
    shell: bash

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: taiki-e/create-gh-release-action@v1
        with:
          changelog: CHANGELOG.md
          draft: true
          token: ${{ github.token }}

  native:
    needs: draft
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo run --example manual
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: tileslide
          archive: $bin-$tag-$target
          leading-dir: true
          include: README.md,CHANGELOG.md,LICENSE,docs,man,completions
          token: ${{ github.token }}
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - run: gh release upload "$GITHUB_REF_NAME" dist/*.whl

  portable:
    needs: draft
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pipx run maturin sdist --manifest-path python/Cargo.toml --out dist
      - run: npm pack --pack-destination ../dist
        working-directory: web
      - run: gh release upload "$GITHUB_REF_NAME" dist/*
