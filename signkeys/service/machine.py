"""All that the service touches of the machine, so that a test can stand in for it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from signkeys.capture.devices import in_use
from signkeys.capture.source import Source, open_source
from signkeys.core.clock import Clock
from signkeys.output.field import FieldReader
from signkeys.output.keyboard import DesktopKeyboard
from signkeys.output.speech import Speaker
from signkeys.platform.current import SYSTEM


def open_speaker() -> Speaker:
    return Speaker(SYSTEM.prepare_speech, SYSTEM.speech_remedy)


@dataclass(frozen=True)
class Machine:
    clock: Clock = field(default_factory=Clock)
    open_source: Callable[[str, np.ndarray | None], Source] = open_source
    camera_in_use: Callable[[str], bool] = in_use
    open_keyboard: Callable[[], DesktopKeyboard] = SYSTEM.open_keyboard
    open_field_reader: Callable[[], FieldReader] = SYSTEM.open_field_reader
    watch_lock_screen: Callable[[], Callable[[], bool]] = SYSTEM.watch_lock_screen
    open_speaker: Callable[[], Speaker] = open_speaker
