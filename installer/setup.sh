# Shared by start.sh and test.sh, which source it from the top of the checkout.

# patient_apt ARGUMENT...: apt-get, once no other program has its locks, as the updater of a newly started Ubuntu does.
# Its own DPkg::Lock::Timeout waits for dpkg's lock alone, and not for those of the lists and the downloads.
patient_apt() {
    local said waited_s=0 as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    until said=$("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1 >&3); do
        if [[ $said != *"Could not get lock"* ]] || [ $waited_s -ge 1800 ]; then
            echo "$said" >&2
            return 1
        fi
        [ $waited_s != 0 ] || echo "Another program is installing or updating. Waiting up to half an hour for it." >&2
        sleep 3
        waited_s=$((waited_s + 3))
    done 3>&2
    [ -z "$said" ] || echo "$said" >&2
}

# need_packages PACKAGE...: installs those that are missing, where the system is Debian or Ubuntu.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local package present missing=()
    # Another package may provide one, as libglib2.0-0t64 does on Ubuntu 24.04.
    present=" $(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr ',\n' ' ') "
    for package in "$@"; do
        [[ $present == *" $package "* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    patient_apt update
    patient_apt install -y --no-install-recommends "${missing[@]}"
}

# suitable_python: names a Python that the pinned libraries have builds for.
suitable_python() {
    local python
    for python in python3 python3.{14,13,12,11}; do
        "$python" installer/suitable_python.py 2>/dev/null && echo "$python" && return 0
    done
    echo "SignKeys needs a 64-bit Python from 3.11 to 3.14. Install one and try again." >&2
    echo "On a Mac it needs Apple silicon, and macOS 15 or later." >&2
    return 1
}

# pinned COMMAND...: runs pip at the pinned versions, those that it builds with too. A newer pip needs the second name.
pinned() { PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt "$@"; }

# need_signkeys FOLDER TARGET: installs TARGET in a virtual environment, unless that is done and up to date.
need_signkeys() {
    local folder=$1 target=$2 python stamp
    stamp="$target $PWD $(cat pyproject.toml constraints.txt installer/*.py installer/networks/*.* | cksum)"
    if [ "$(cat "$folder/installed" 2>/dev/null)" = "$stamp" ] && [ -d signkeys/tracking/google ] &&
        [ -d signkeys/decoding/sphinx ]; then
        return 0
    fi
    # pynput's evdev compiles as it installs.
    need_packages python3 python3-venv python3-dev gcc libc6-dev
    python=$(suitable_python) || exit 1
    echo "Setting up SignKeys in $folder. This takes a few minutes, once." >&2
    "$python" -m venv --clear "$folder"
    pinned "$folder/bin/python" -m pip install --quiet --disable-pip-version-check -e "$target" >&2
    echo "$stamp" >"$folder/installed"
}

# What the tray, the windows and speech need. The .deb depends on the same.
DESKTOP_PACKAGES=(libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libwayland-client0 libwayland-cursor0
    libespeak-ng1 alsa-utils wtype at-spi2-core fonts-noto-color-emoji)

signkeys_version() { sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml; }

# freeze FOLDER: makes FOLDER/signkeys, a SignKeys that needs no Python.
freeze() {
    need_packages python3 python3-venv python3-dev gcc libc6-dev binutils
    "$(suitable_python)" -m venv --clear "$1/venv"
    pinned "$1/venv/bin/python" -m pip install --quiet --disable-pip-version-check '.[plot]' pyinstaller
    "$1/venv/bin/pyinstaller" --noconfirm --log-level WARN --distpath "$1" --workpath "$1/work" installer/signkeys.spec
}
