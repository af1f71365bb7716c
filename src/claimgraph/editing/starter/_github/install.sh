#!/usr/bin/env bash
# Installs claimgraph for the workflows. Give its address between the quotes, pinned to a commit:
#   origin='git+https://example.org/you/claimgraph.git@COMMIT'
# Do not give just its name. It is in no package index, so a package by that name is someone else's.
origin='@ORIGIN@'

set -euo pipefail
if [[ "$origin" != *://* ]]; then
  echo "::error file=.github/install.sh,line=5::Set origin on this line to the git address of claimgraph, as shown above it."
  exit 1
fi
python -m pip install "$origin"
