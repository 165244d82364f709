#!/usr/bin/env bash
# Installs all that the checks need, and runs them. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
. installer/setup.sh
# Desktops to type into, a tray, a session bus, fields to read, an editor, lock screens,
# and FFmpeg to make phone videos with.
need_packages "${DESKTOP_PACKAGES[@]}" git xvfb openbox xterm xdotool trayer x11-xkb-utils xkb-data sway foot \
    dbus-daemon python3-gi gir1.2-gtk-3.0 chromium xsecurelock swaylock ffmpeg mousepad xkbset
need_signkeys .venv-test '.[plot,test,train]'

# Debian has no actionlint, and conda-forge does.
PATH=$PATH:$PWD/build/actionlint/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$PWD/build/actionlint" -c conda-forge actionlint
fi
if command -v actionlint >/dev/null; then
    actionlint
else
    echo "The workflows are not checked: that needs actionlint, or micromamba to fetch it." >&2
fi
.venv-test/bin/ruff check .
.venv-test/bin/ruff format --check .
.venv-test/bin/lint-imports --no-cache
.venv-test/bin/mypy
.venv-test/bin/mypy --platform win32 signkeys/platform/windows/*.py
.venv-test/bin/mypy --platform darwin signkeys/platform/macos/*.py
.venv-test/bin/pytest --numprocesses 3 --dist worksteal -m "not long" "$@"
