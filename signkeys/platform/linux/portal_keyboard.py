"""Keystrokes on GNOME and KDE under Wayland, through the RemoteDesktop portal."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from signkeys.core.edits import Key
from signkeys.core.errors import RefusedError, SignKeysError
from signkeys.platform.linux.bus import call
from signkeys.platform.linux.layouts import keysyms_in
from signkeys.platform.linux.wayland_keyboard import KEYSYMS, WaylandKeyboard, keysym_of
from signkeys.settings.store import state_folder, write_privately

_PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Desktop", "org.freedesktop.portal.RemoteDesktop"
)
_SETTINGS, _INPUT_SOURCES = _PORTAL.with_interface("org.freedesktop.portal.Settings"), "org.gnome.desktop.input-sources"
_KDE_LAYOUTS = DBusAddress("/Layouts", "org.kde.keyboard", "org.kde.KeyboardLayouts")
_SWITCH_LAYOUT = "GNOME lets SignKeys type only what the keyboard layout has. Switch to a layout with Latin letters."
_KEYBOARD, _UNTIL_REVOKED = 1, 2
_CAPS_LOCK = 0xFFE5
_LEDS = Path("/sys/class/leds")
_REPLY_S, _DIALOG_S = 10, 300
_NO_PORTAL = (
    "This Wayland desktop offers no way to type. Install xdg-desktop-portal and its GNOME or KDE part, "
    "or wtype on sway and its kind."
)
_REFUSED = 'SignKeys has no permission to type. Choose "Typing" in its menu, and allow remote interaction when asked.'


class PortalKeyboard(WaylandKeyboard):
    def __init__(self) -> None:
        """The first time, this waits while the desktop asks the user."""
        self._keysyms: dict[str, int] = {}
        """Of the active layout, if it is known."""
        token_file = state_folder() / "portal-token"
        wanted: dict[str, tuple[str, Any]] = {"types": ("u", _KEYBOARD), "persist_mode": ("u", _UNTIL_REVOKED)}
        with suppress(OSError, ValueError):
            wanted["restore_token"] = ("s", token_file.read_text("ascii"))
        with ExitStack() as undo:
            try:
                self._bus = undo.enter_context(open_dbus_connection("SESSION"))
                created = self._request("CreateSession", "", (), {"session_handle_token": ("s", "signkeys")})
                self._session = created["session_handle"]
                try:
                    self._request("SelectDevices", "o", (self._session,), wanted)
                except DBusErrorResponse:
                    token_file.unlink(missing_ok=True)  # It is malformed. The next try asks afresh.
                    raise
                granted = self._request("Start", "os", (self._session, ""), {})
            except (OSError, KeyError, DBusErrorResponse):
                raise SignKeysError(_NO_PORTAL) from None
            if not granted.get("devices", 0) & _KEYBOARD:
                raise RefusedError(_REFUSED)
            if token := granted.get("restore_token"):  # Each works once.
                with suppress(SignKeysError):
                    write_privately(token_file, token.encode())
            undo.pop_all()

    def type(self, text: str) -> None:
        with self._caps_lock_off():
            for character in text:
                self._strike(self._keysyms.get(character) or keysym_of(character))

    def lacks(self, text: str) -> bool:
        return not (set(text) <= self._keysyms.keys() if self._keysyms else text.isascii())

    def obstacle(self) -> str:
        """GNOME, and KDE before 6.5, type a keysym only if the active layout has it, and give no error otherwise."""
        with suppress(OSError, DBusErrorResponse, IndexError):
            layouts, (active,) = (
                call(self._bus, _KDE_LAYOUTS, "getLayoutsList")[0],
                call(self._bus, _KDE_LAYOUTS, "getLayout"),
            )
            self._keysyms = keysyms_in(layouts[active][0])
            return ""  # KDE does not name the variant, which may be a Latin one.
        for key in ("mru-sources", "sources"):
            with suppress(OSError, DBusErrorResponse):
                _, (_, sources) = self._call(new_method_call(_SETTINGS, "Read", "ss", (_INPUT_SOURCES, key)))[0]
                for kind, layout in sources[:1]:
                    self._keysyms = keysyms_in(layout) if kind == "xkb" else {}
                    return _SWITCH_LAYOUT if self.lacks("aeiou") else ""
        return ""

    def press(self, key: Key) -> None:
        self._strike(*(KEYSYMS[name] for name in key.value.split("+")))

    def close(self) -> None:
        """The portal ends the session, and releases its keys, when its client leaves the bus."""
        self._bus.close()

    @contextmanager
    def _caps_lock_off(self) -> Iterator[None]:
        """The keyboard's lamp is the only sign of Caps Lock that a window without focus gets."""
        locked = any(lamp.read_bytes().strip() != b"0" for lamp in _LEDS.glob("*::capslock/brightness"))
        self._strike(*[_CAPS_LOCK] * locked)
        yield
        self._strike(*[_CAPS_LOCK] * locked)

    def _strike(self, *keysyms: int) -> None:
        try:
            for keysym, down in [*((each, 1) for each in keysyms), *((each, 0) for each in reversed(keysyms))]:
                self._call(
                    new_method_call(_PORTAL, "NotifyKeyboardKeysym", "oa{sv}iu", (self._session, {}, keysym, down))
                )
        except (OSError, DBusErrorResponse):
            raise SignKeysError("The desktop has ended SignKeys' permission to type.") from None

    def _request(self, method: str, signature: str, arguments: tuple, options: dict) -> dict[str, Any]:
        """The answer is a signal on a path that the caller works out beforehand, so as not to miss it."""
        token = f"signkeys{secrets.token_hex(4)}"
        path = f"{_PORTAL.object_path}/request/{self._bus.unique_name[1:].replace('.', '_')}/{token}"
        rule = MatchRule(type="signal", interface="org.freedesktop.portal.Request", member="Response", path=path)
        self._call(message_bus.AddMatch(rule))
        with self._bus.filter(rule) as answers:
            options = options | {"handle_token": ("s", token)}
            self._call(new_method_call(_PORTAL, method, signature + "a{sv}", (*arguments, options)))
            try:
                refused, results = self._bus.recv_until_filtered(answers, timeout=_DIALOG_S).body
            except TimeoutError:
                refused = True
        if refused:
            raise RefusedError(_REFUSED)
        return {name: value for name, (_, value) in results.items()}

    def _call(self, message: Any) -> Any:
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_REPLY_S))
