"""A session of the RemoteDesktop portal, through which GNOME and KDE take keystrokes under Wayland."""

import secrets
import time
from contextlib import ExitStack, suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from signkeys.core.errors import RefusedError, SignKeysError
from signkeys.settings.store import state_folder, write_privately

PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Desktop", "org.freedesktop.portal.RemoteDesktop"
)
_KEYBOARD, _UNTIL_REVOKED = 1, 2
_REPLY_S, _DIALOG_S = 10, 300
_NO_PORTAL = (
    "This Wayland desktop offers no way to type. Install xdg-desktop-portal and its GNOME or KDE part, "
    "or wtype on sway and its kind."
)
_ENDED = 'The desktop has ended SignKeys\' permission to type. Choose "Typing" in its menu to ask again.'
_REFUSED = 'SignKeys has no permission to type. Choose "Typing" in its menu, and allow remote interaction when asked.'


class PortalSession:
    def __init__(self) -> None:
        """Waits while the desktop asks the user: the first time, or every time if its portal is older than 1.18."""
        token_file = state_folder() / "portal-token"
        wanted: dict[str, tuple[str, Any]] = {"types": ("u", _KEYBOARD), "persist_mode": ("u", _UNTIL_REVOKED)}
        with suppress(OSError, ValueError):
            wanted["restore_token"] = ("s", token_file.read_text("ascii"))
        with ExitStack() as undo:
            try:
                self.bus = undo.enter_context(open_dbus_connection("SESSION"))
                created = self._request("CreateSession", "", (), {"session_handle_token": ("s", "signkeys")})
                self._session = created["session_handle"]
                self._closings = self._listen("Session", "Closed", self._session).queue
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

    def strike(self, *keys: int, by_place: bool = False, pause_s: float = 0.0) -> None:
        """Presses these together, with a pause before and while they are down. They are keysyms, or `by_place` the
        kernel's numbers."""
        method = "NotifyKeyboardKeycode" if by_place else "NotifyKeyboardKeysym"
        try:
            for down, in_order in ((1, keys), (0, keys[::-1])):
                time.sleep(pause_s)
                for key in in_order:
                    self._call(new_method_call(PORTAL, method, "oa{sv}iu", (self._session, {}, key, down)))
        except (OSError, DBusErrorResponse):
            self.check()
            raise SignKeysError("The desktop's portal has ended. SignKeys is asking for it again.") from None

    def check(self) -> None:
        """The user may have stopped it, so it is not started again unasked. GNOME also stops it as the screen locks."""
        with suppress(TimeoutError):
            self.bus.recv_until_filtered(self._closings, timeout=0)
            raise RefusedError(_ENDED)

    def close(self) -> None:
        """The portal ends the session, and releases its keys, when its client leaves the bus."""
        self.bus.close()

    def _request(self, method: str, signature: str, arguments: tuple, options: dict) -> dict[str, Any]:
        """The answer is a signal on a path that the caller works out beforehand, so as not to miss it."""
        token = f"signkeys{secrets.token_hex(4)}"
        path = f"{PORTAL.object_path}/request/{self.bus.unique_name[1:].replace('.', '_')}/{token}"
        with self._listen("Request", "Response", path) as answers:
            options = options | {"handle_token": ("s", token)}
            self._call(new_method_call(PORTAL, method, signature + "a{sv}", (*arguments, options)))
            try:
                refused, results = self.bus.recv_until_filtered(answers, timeout=_DIALOG_S).body
            except TimeoutError:
                refused = True
        if refused:
            raise RefusedError(_REFUSED)
        return {name: value for name, (_, value) in results.items()}

    def _listen(self, interface: str, signal: str, path: str) -> Any:
        rule = MatchRule(type="signal", interface=f"org.freedesktop.portal.{interface}", member=signal, path=path)
        self._call(message_bus.AddMatch(rule))
        return self.bus.filter(rule)

    def _call(self, message: Any) -> Any:
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=_REPLY_S))
