#!/usr/bin/env bash
# Sets SignKeys up if need be, and starts it. Arguments go to `signkeys`.
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)
(cd "$top" && . installer/setup.sh && need_packages "${DESKTOP_PACKAGES[@]}" && need_signkeys .venv '.[plot]')

signkeys="$top/.venv/bin/signkeys"
[ $# = 0 ] || exec "$signkeys" "$@"
status=0
"$signkeys" run --need-camera || status=$?
if [ $status = 3 ]; then
    echo "There is no camera, so here is the demo." >&2
    exec "$signkeys" demo
fi
exit $status
