#!/usr/bin/env bash
# Installs what build.sh made into its Wine prefix, spells a sentence into Notepad, and uninstalls.
# It makes a desktop of its own, and leaves a picture of that in build/windows/trial.png.
set -euo pipefail
cd "$(dirname "$0")/../.."
. installer/setup.sh
if [ "${1:-}" != --inside ]; then
    need_packages xvfb xauth openbox trayer
    exec xvfb-run -a -s "-screen 0 1366x768x24" "$PWD/installer/windows/try-under-wine.sh" --inside
fi
openbox >/dev/null 2>&1 &
trayer --edge bottom >/dev/null 2>&1 &
. installer/windows/wine.sh
unset SIGNKEYS_HOME
user=$WINEPREFIX/drive_c/users/$(id -un)
program=$user/AppData/Local/Programs/SignKeys
run() { : | wine "$@" 2>&1 | tr -d '\r'; }
expect() { [[ $2 == *"$1"* ]] && echo "ok: $1" || { echo "Expected \"$1\", got \"$2\"" >&2; exit 1; }; }
at_login() { run reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Run' || true; }
trap 'wineserver -k' EXIT

rm -rf "$user"/AppData/{Local,Roaming}/signkeys
run "dist/SignKeys-$(signkeys_version)-setup.exe" /S
expect SignKeys-tray.exe "$(at_login)"
expect "Hello jazz world" "$(run "$program/signkeys.exe" replay assets/demo.mp4)"
expect "True False True" "$(windows_python -P -c "from signkeys.platform.windows.login import *
print(starts_at_login(), start_at_login(False) or starts_at_login(), start_at_login(True) or starts_at_login())")"

# Wine has no camera, but lists those in its registry.
cameras='HKCR\CLSID\{860BB310-5D01-11D0-BD3B-00A0C911CE86}\Instance'
run reg add "$cameras\trial" /f /v FriendlyName /d "Desk Cam" >/dev/null
listed=$(windows_python -P -c "from signkeys.capture.listing import cameras; print(cameras())" || true)
run reg delete "$cameras\trial" /f >/dev/null
expect "{'Desk Cam': 700}" "$listed"
expect "apartment 1" "$(windows_python -P -c "import ctypes
import signkeys.platform.windows.fields
ctypes.oledll.ole32.CoGetApartmentType(ctypes.byref(kind := ctypes.c_int()), ctypes.byref(ctypes.c_int()))
print('apartment', kind.value)")"  # The multithreaded one.

printf 'file,text\nZ:%s/assets/icon.png,y\n' "$PWD" >build/windows/labels.csv
run "$program/signkeys.exe" calibrate --profile Ann --from build/windows/labels.csv
expect Ann.signkeys "$(ls "$user/AppData/Roaming/signkeys/profiles")"

sentence="We will call you by lunch"
run "$program/signkeys.exe" film "$sentence" build/windows/sentence.mp4 --seed 7 --force
windows_python -P -c "from itertools import chain
from pathlib import Path
from signkeys.capture.files import read_video
from signkeys.synthetic.film import save_video
frames = read_video(Path('build/windows/sentence.mp4'))
save_video(chain([next(frames)] * 150, frames), Path('build/windows/film.mp4'))"
expect "$sentence" "$(run "$program/signkeys.exe" replay build/windows/film.mp4)"  # Or else the reader is at fault.
wine notepad >/dev/null 2>&1 &
sleep 5  # Whatever starts Wine's desktop shares its output with it, so a pipe would never close.
# Wine gives the focus to a new tray icon, which Windows does not. So the film waits, and this gives it back once.
windows_python -c "import ctypes, time
from PIL import ImageGrab
user32, name = ctypes.windll.user32, ctypes.create_unicode_buffer(99)
while 'tray' not in name.value:
    user32.GetClassNameW(user32.GetForegroundWindow(), name, 99); time.sleep(0.02)
user32.SetForegroundWindow(notepad := user32.FindWindowW('Notepad', None))
while user32.SendMessageW(user32.FindWindowExW(notepad, 0, 'Edit', None), 0x0E, 0, 0) < 10: time.sleep(0.2)
time.sleep(1.5); ImageGrab.grab().save('build/windows/trial.png')" &
run "$program/SignKeys-tray.exe" run --source build/windows/film.mp4 --awake
expect "${sentence}aZ7@é👍oK${sentence:0:5} notepad True" "$(windows_python -P -X utf8 -c "import ctypes, time
from signkeys.core.keys import Key
from signkeys.platform.current import SYSTEM
user32, text, keyboard = ctypes.windll.user32, ctypes.create_unicode_buffer(99), SYSTEM.open_keyboard()
user32.keybd_event(0xA2, 0, 0, 0)  # Ctrl is held.
keyboard.type('aZ7@\xe9\U0001f44dx'); keyboard.press(Key.BACKSPACE)
for letters in ('oK', ''):  # With Caps Lock on, and then off again.
    user32.keybd_event(0x14, 0, 0, 0); user32.keybd_event(0x14, 0, 2, 0); keyboard.type(letters)
for key in ('home', *['shift+right'] * 5, 'ctrl+c', 'end', 'ctrl+v'):
    keyboard.press(Key(key)); time.sleep(0.3)
time.sleep(1)
user32.SendMessageW(user32.FindWindowExW(user32.FindWindowW('Notepad', None), 0, 'Edit', None), 0x0D, 99, text)
print(text.value, keyboard.window().application, user32.GetAsyncKeyState(0xA2) & 0x8000 == 0)")"

wine "$program/SignKeys-tray.exe" run --source 63 >/dev/null 2>&1 &
disown  # The uninstaller kills it.
sleep 12
expect typing "$(run "$program/signkeys.exe" toggle)"
expect "SystemTrayIcon Notepad" "$(windows_python -c "import ctypes, time
user32, name, window = ctypes.windll.user32, ctypes.create_unicode_buffer(99), 0
while window := user32.FindWindowExW(None, window, None, None):
    user32.GetClassNameW(window, name, 99)
    if name.value.endswith('SystemTrayIcon'): user32.PostMessageW(window, 0x40B, 0, 0x205)  # A right click.
for _ in range(2):
    time.sleep(3); user32.GetClassNameW(user32.GetForegroundWindow(), name, 99); print(name.value, end=' ')
    user32.keybd_event(0x1B, 0, 0, 0); user32.keybd_event(0x1B, 0, 2, 0)")"
expect "running already" "$(run "$program/signkeys.exe")"

run "$program/uninstall.exe" /S
sleep 10
[ ! -e "$program" ] && [[ $(at_login) != *SignKeys* ]] || { echo "The uninstaller left something." >&2; exit 1; }
expect Ann.signkeys "$(ls "$user/AppData/Roaming/signkeys/profiles")"
