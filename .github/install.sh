#!/usr/bin/env bash
# Installs this checkout for the workflows. The files that `claimgraph init` also writes are otherwise the same here.
set -euo pipefail
python -m pip install -r requirements.lock
python -m pip install --no-deps .
