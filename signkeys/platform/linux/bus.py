"""Calls on D-Bus that never wait long, and never start a service."""

from typing import Any

from jeepney import DBusAddress, MessageFlag, new_method_call
from jeepney.wrappers import unwrap_msg

_PATIENCE_S = 0.3


def call(bus: Any, address: DBusAddress, method: str, signature: str = "", *arguments: object) -> Any:
    """The reply's values. Raises `DBusErrorResponse`, `TimeoutError`, or another `OSError` if the bus has gone."""
    message = new_method_call(address, method, signature or None, arguments)
    message.header.flags |= MessageFlag.no_auto_start
    return unwrap_msg(bus.send_and_get_reply(message, timeout=_PATIENCE_S))


def value_of(bus: Any, address: DBusAddress, name: str) -> Any:
    properties = address.with_interface("org.freedesktop.DBus.Properties")
    return call(bus, properties, "Get", "ss", address.interface, name)[0][1]
