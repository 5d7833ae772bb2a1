#!/bin/sh
# `ask deploy` runs this in place of its own build, which would zip lambda/ without mcp_bridge/.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
python="$project/.venv/bin/python"
[ -x "$python" ] || python=python3
exec "$python" "$project/hooks/build_lambda.py" "$1"
