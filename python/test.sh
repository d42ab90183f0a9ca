#!/usr/bin/env bash
# Builds the package in an environment of its own, then lints, type-checks and tests it.
set -euo pipefail
cd "$(dirname "$0")"

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/../target}"
export VIRTUAL_ENV="$CARGO_TARGET_DIR/python-env"
[ -x "$VIRTUAL_ENV/bin/python" ] || python3 -m venv "$VIRTUAL_ENV"
export PATH="$VIRTUAL_ENV/bin:$PATH"
pip install --quiet maturin pytest ruff mypy pandas pillow scikit-image

maturin develop --release --extras dask,gym --quiet
ruff format --check . ../bench
ruff check . ../bench
mypy --strict tileslide bench*.py
mypy --strict ../bench
python -m mypy.stubtest tileslide._native
pytest --quiet "$@"
