"""Whether the screen is locked."""

from typing import Any

import psutil
from jeepney import DBusAddress, MessageFlag, MessageType, Properties, new_method_call
from jeepney.io.blocking import open_dbus_connection

_SAVERS = ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
_SESSION = DBusAddress(
    "/org/freedesktop/login1/session/auto", "org.freedesktop.login1", "org.freedesktop.login1.Session"
)
_LOCKERS = {"swaylock", "hyprlock", "gtklock", "waylock", "i3lock", "slock"}  # These tell nobody.


class LockScreen:
    def __init__(self) -> None:
        self._session, self._system = _bus("SESSION"), _bus("SYSTEM")
        self._names: dict[int, str] = {}

    def locked(self) -> bool:
        savers = (DBusAddress(f"/org/{each}/ScreenSaver", *[f"org.{each}.ScreenSaver"] * 2) for each in _SAVERS)
        return (
            _answer(self._system, Properties(_SESSION).get("LockedHint")) == ("b", True)
            or any(_answer(self._session, new_method_call(saver, "GetActive")) is True for saver in savers)
            or self._locker_runs()
        )

    def _locker_runs(self) -> bool:
        self._names = {pid: self._names.get(pid) or _own_process_name(pid) for pid in psutil.pids()}
        return not _LOCKERS.isdisjoint(self._names.values())


def _own_process_name(pid: int) -> str:
    try:
        process = psutil.Process(pid)
        return process.name() if process.uids().real == psutil.Process().uids().real else "-"
    except psutil.Error:
        return "-"


def _bus(kind: str) -> Any:
    try:
        return open_dbus_connection(kind)
    except (OSError, KeyError, RuntimeError, ValueError):
        return None


def _answer(bus: Any, question: Any) -> Any:
    if bus is None:
        return None
    question.header.flags |= MessageFlag.no_auto_start
    try:
        reply = bus.send_and_get_reply(question, timeout=0.3)
    except OSError:
        return None
    return reply.body[0] if reply.header.message_type == MessageType.method_return else None
