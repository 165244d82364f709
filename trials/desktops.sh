#!/usr/bin/env bash
# Runs SignKeys on headless GNOME and KDE under Wayland, on Debian 12. Run installer/test.sh first.
# Arguments go to pytest. GNOME's screenshots are left in build/desktops.
set -euo pipefail
cd "$(dirname "$0")/.."
. installer/setup.sh
need_packages pipewire xwayland dconf-service libglib2.0-bin xdg-desktop-portal gnome-shell ibus xdg-desktop-portal-gnome \
    kwin-wayland qtwayland5 xdg-desktop-portal-kde
exec .venv-test/bin/pytest -v trials/desktops.py "$@"
