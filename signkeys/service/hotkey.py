"""Keeps the hotkey as the settings have it."""

from collections.abc import Callable
from functools import partial

from signkeys.core.errors import SignKeysError
from signkeys.platform.current import SYSTEM
from signkeys.platform.system import do_nothing
from signkeys.service.log import Stage
from signkeys.service.service import Service
from signkeys.service.states import Cause
from signkeys.settings.model import NO_HOTKEY


class Hotkey:
    def __init__(self, service: Service) -> None:
        self._service, self._wanted = service, NO_HOTKEY
        self._stop: Callable[[], None] = do_nothing

    def follow(self, wanted: str) -> None:
        if wanted == self._wanted:
            return
        self._stop()
        self._wanted, self._stop, notice = wanted, do_nothing, ""
        try:
            if wanted != NO_HOTKEY:
                self._stop = SYSTEM.listen_for_hotkey(wanted, partial(self._service.change_state, Cause.TOGGLED))
        except SignKeysError as error:
            notice = str(error)
        self._service.notify(Stage.HOTKEY, notice)
