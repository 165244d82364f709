"""A keyboard that types into a text field of its own, for `replay` and `evaluate`."""

from signkeys.core.keys import Key
from signkeys.output.keyboard import strike
from signkeys.output.target import Batch, Target

_CHARACTERS = {Key.ENTER: "\n", Key.SHIFT_ENTER: "\n", Key.TAB: "\t", Key("space"): " "}


class Transcript(Target):
    def __init__(self) -> None:
        self._before = self._after = ""

    @property
    def text(self) -> str:
        return self._before + self._after

    def send(self, batch: Batch) -> None:
        for edit in batch.edits:
            strike(edit, self)

    def type(self, text: str) -> None:
        self._before += text

    def press(self, key: Key) -> None:
        if key == Key.BACKSPACE:
            self._before = self._before[:-1]
        elif key == Key.LEFT:
            self._before, self._after = self._before[:-1], self._before[-1:] + self._after
        elif key == Key.RIGHT:
            self._before, self._after = self._before + self._after[:1], self._after[1:]
        elif key == "delete":
            self._after = self._after[1:]
        elif key == "home":
            above, end, line = self._before.rpartition("\n")
            self._before, self._after = above + end, line + self._after
        elif key == "end":
            line, end, below = self._after.partition("\n")
            self._before, self._after = self._before + line, end + below
        else:
            self._before += _CHARACTERS.get(key, "")
