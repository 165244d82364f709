#!/usr/bin/env bash
# Builds dist/SignKeys-VERSION-setup.exe, in either of two places:
#   on Windows, in Git Bash, with Python 3.12 and NSIS on the PATH;
#   on Debian or Ubuntu, under Wine, with micromamba on the PATH to fetch a Windows Python.
set -euo pipefail
cd "$(dirname "$0")/../.."
. installer/setup.sh
build=build/windows
rm -rf "$build"/{wheel,signkeys}
mkdir -p "$build" dist

if [ "$(uname)" = Linux ]; then
    need_packages wine wine64 binutils-mingw-w64-x86-64 nsis xvfb xauth python3 python3-pip
    . installer/windows/wine.sh
    [ -n "${DISPLAY:-}" ] || exec xvfb-run -a "$PWD/installer/windows/build.sh"
    if [ ! -e "$build/python/Scripts/pip3.exe" ]; then
        # Later Pythons ask WMI about the machine, which crashes Wine 8.
        micromamba create -y -q -p "$PWD/$build/python" --platform win-64 -c conda-forge python=3.11
        rm -rf "$build/python/lib"  # Wine would take it for Lib.
        wine winecfg -v win10
        windows_python -m ensurepip
    fi
    # Wine's own C library lacks what NumPy needs. Windows has this one built in.
    cp "$build/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    # Libraries written in Rust want one function that Wine 8 has under an older name. This is not shipped.
    random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$build/random.def"
    [ -e "$random" ] || x86_64-w64-mingw32-ld --shared -e 0 -o "$random" "$build/random.def"
    pinned python3 -m pip wheel --quiet --no-deps --wheel-dir "$build/wheel" .
    top=$PWD
else
    python -m venv --clear "$build/python"
    windows_python() { "$build/python/Scripts/python.exe" "$@"; }
    pinned windows_python -m pip wheel --quiet --no-deps --wheel-dir "$build/wheel" .
    top=$(pwd -W)
fi

windows_python -m pip install --quiet --no-warn-script-location -c constraints.txt "$build"/wheel/*.whl \
    matplotlib pyinstaller
windows_python -m pip install --quiet --no-warn-script-location --no-deps --force-reinstall "$build"/wheel/*.whl
windows_python -P -m PyInstaller --noconfirm --log-level WARN --distpath "$build" --workpath "$build/work" \
    installer/signkeys.spec
windows_python installer/windows/check_dlls.py "$build/signkeys"
windows_python -c "from PIL import Image; Image.open('assets/icon.png').save('$build/icon.ico')"
makensis -V2 -DVERSION="$(signkeys_version)" -DFROZEN="$top/$build/signkeys" -DICON="$top/$build/icon.ico" \
    -DOUTPUT="$top/dist/SignKeys-$(signkeys_version)-setup.exe" installer/windows/signkeys.nsi
