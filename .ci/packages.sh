#!/usr/bin/env bash
# Builds what a release ships into target/packages, installs each outside the checkout, and runs it.
# web/tests/package.spec.js does so for the npm package.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD out=$PWD/target/packages
version=$(cargo pkgid -p tileslide | sed 's/.*[#@]//')
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
rm -rf "$out"

# Its arguments start an installed program.
check() {
  [[ $("$@" --version) == "tileslide $version" ]]
  [[ $("$@" judge hdu1043 <<<'2 3 4 1 5 x 7 6 8') == ullddrurdllurdruldr ]]
}

[[ $(node -p 'require("./web/package.json").version') == "$version" ]]
grep -qx "## $version" CHANGELOG.md

cargo run --quiet --example manual -- "$out"
grep -q -- 'time\\-limit' "$out/man/tileslide-solve.1"
grep -q -- --time-limit "$out/completions/tileslide.bash"
cargo package --quiet --allow-dirty --no-verify -p tileslide -p tileslide-cli
cp target/package/tileslide{,-cli}-"$version".crate "$out"
python3 -m venv "$outside/tools"
"$outside/tools/bin/pip" install --quiet maturin
(cd python && "$outside/tools/bin/maturin" build --quiet --release --out "$out")
(cd python && "$outside/tools/bin/maturin" sdist --out "$out")

cd "$outside"
export TILESLIDE_CACHE=$outside/cache

python3 -m venv wheel
PATH=$outside/wheel/bin wheel/bin/pip install --quiet "$out"/tileslide-"$version"-*-abi3-*.whl
check env PATH="$outside/wheel/bin" tileslide
wheel/bin/python -c 'import tileslide; assert tileslide.solve("1 2/0 3").moves == "r"'

# The sources are built unoptimised, beside the dependencies that are built already.
export CARGO_TARGET_DIR=$root/target CARGO_PROFILE_DEV_DEBUG=false

python3 -m venv source
MATURIN_PEP517_ARGS='--profile dev' source/bin/pip install --quiet "$out/tileslide-$version.tar.gz"
check source/bin/tileslide

for crate in tileslide tileslide-cli; do
  tar xzf "$out/$crate-$version.crate"
  ls "$crate-$version"/{LICENSE,README.md} >/dev/null
done
cargo install --quiet --debug --root crates --path "tileslide-cli-$version" \
  --config "patch.crates-io.tileslide.path='$outside/tileslide-$version'"
check crates/bin/tileslide
