#!/usr/bin/env bash
# Signs into Writer, Firefox, Chromium, GTK and Qt, with the strip and past IBus Hangul, and reads Calc and a long page,
# on Debian 12.
# Run installer/test.sh first. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
. installer/setup.sh
need_packages libreoffice-writer libreoffice-calc \
    libreoffice-gtk3 gir1.2-atspi-2.0 firefox-esr ibus ibus-gtk3 ibus-hangul x11-xserver-utils
exec .venv-test/bin/pytest -v trials/applications.py trials/strip.py trials/large.py "$@"
