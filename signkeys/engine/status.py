"""What the service shows of itself."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from signkeys.capture.frame import Frame
from signkeys.decoding.events import Key
from signkeys.decoding.legend import Switch
from signkeys.engine.engine import Engine, State
from signkeys.recognition.scores import Scores
from signkeys.tracking.hand import palm_size

TOO_DARK = "Too dark. Turn on a light in front of you."
CUT_OFF = "Your hand is cut off. Move it toward the middle."
_DARK_LEVEL = 28  # Of 255, for the picture's brighter parts. The tracker copes down to about here.
_OUTSIDE_PALMS = 0.1
_LASTS_S = 0.5


@dataclass(frozen=True)
class Status:
    state: State = State.STANDBY
    ready: bool = False
    """The camera has sent a picture."""
    busy: bool = False
    """One of SignKeys' own windows has the signer's hand."""
    problem: str = ""
    """Something is broken, and nothing can be typed."""
    notices: tuple[str, ...] = ()
    """Something is wrong, and typing goes on."""
    hint: str = ""
    """Nothing is broken, but this is why nothing is typed."""
    picture: np.ndarray | None = None
    calm: bool = False
    """Nothing in the picture has moved for a while."""
    hands: tuple[np.ndarray, ...] = ()
    forming: str = ""
    word: str = ""
    """The last that was sent."""
    unsent: str = ""
    """What follows it and may yet be sent: a waiting space, and letters that are not settled."""
    suggestions: tuple[str, ...] = ()
    modes: tuple[str, ...] = ()
    legend: Mapping[str, str | Key | Switch] | None = None
    speaking: bool = False

    @property
    def private(self) -> bool:
        return Switch.PRIVATE in self.modes


def too_dark(picture: np.ndarray) -> bool:
    step = max(1, len(picture) // 24)
    levels = np.sort(picture[::step, ::step].max(axis=2), axis=None)
    return bool(levels[int(0.9 * levels.size)] < _DARK_LEVEL)


class ViewHints:
    """What is wrong with the view, once it has lasted long enough not to flicker."""

    def __init__(self) -> None:
        self.hint = self._seen = ""
        self._since_s = 0.0

    def see(self, frame: Frame, scores: Scores | None) -> None:
        if scores:
            xy, slack = scores.points[1:, :2], _OUTSIDE_PALMS * palm_size(scores.points)
            seen = CUT_OFF if (xy < -slack).any() or (xy > np.add(frame.picture.shape[1::-1], slack)).any() else ""
        else:
            seen = TOO_DARK if too_dark(frame.picture) else ""
        if seen != self._seen or frame.time_s < self._since_s:
            self._seen, self._since_s = seen, frame.time_s
        if frame.time_s - self._since_s >= _LASTS_S:
            self.hint = seen


def shown_by(engine: Engine, frame: Frame | None, **rest: Any) -> Status:
    """In private mode a status holds nothing that would give a letter away, the picture included."""
    composer, scores, typing = engine.composer, engine.scores if frame else None, engine.state == State.TYPING
    modes = (*sorted(composer.modes), *["capital"] * composer.capital)
    status = Status(engine.state, modes=modes, legend=composer.page, **rest)
    if status.private:
        return replace(status, modes=tuple(sorted(composer.modes & {Switch.PRIVATE, Switch.NUMBERS, Switch.CAPS_LOCK})))
    return replace(
        status,
        picture=frame.picture if frame else None,
        hands=tuple(each for each in (scores.points, scores.other) if each is not None) if scores else (),
        forming=engine.forming if scores else "",
        word=composer.draft.word,
        unsent=engine.unsent if typing else "",
        suggestions=composer.suggestions(engine.tail) if typing else (),
    )
