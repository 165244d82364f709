"""What the service shows of itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from signkeys.core.edits import State
from signkeys.core.field import DOT
from signkeys.core.frame import Frame
from signkeys.core.keys import Modifier
from signkeys.core.signs import Command, Filling
from signkeys.core.whereabouts import Whereabouts
from signkeys.engine.engine import Engine
from signkeys.profiles.format import Profile
from signkeys.service.hints import too_dark
from signkeys.text.pages import Mode, Page
from signkeys.text.suggestions import Suggestion
from signkeys.text.writer import Case

_NOWHERE = Whereabouts()


@dataclass(frozen=True)
class Status:
    state: State = State.STANDBY
    ready: bool = False
    """The camera has sent a picture."""
    diverted: bool = False
    """One of SignKeys' own windows has the signer's hand, unless the state is typing."""
    problem: str = ""
    """Something is broken."""
    stopped: bool = False
    """By that problem. Otherwise it only makes SignKeys read worse."""
    notices: tuple[str, ...] = ()
    """Something is wrong, and typing goes on."""
    hint: str = ""
    """Nothing is broken, but this is why nothing is typed."""
    dropped: str = ""
    """What was signed and not typed, for the reason that `hint` gives."""
    poor_view: bool = False
    """The picture would show what is wrong: the light, the hand's place, or whose hand it is."""
    whereabouts: Whereabouts = _NOWHERE
    picture: np.ndarray | None = None
    calm: bool = False
    """Nothing in the picture has moved for a while."""
    hands: tuple[np.ndarray, ...] = ()
    signing: bool = False
    """The hand is up, or was a moment ago."""
    forming: str = ""
    filling: Filling | None = None
    word: str = ""
    """The last that was sent."""
    unsent: str = ""
    """What follows it and may yet be sent: a waiting space or word, and the preedit."""
    suggestions: tuple[Suggestion, ...] = ()
    offer: str = ""
    """What may have been spelling. The accept sign types it, in place of the first suggestion."""
    modes: tuple[Mode, ...] = ()
    locked: tuple[Mode, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    case: Case | None = None
    """That the capital sign has asked for."""
    page: Page | None = None
    hesitates: bool = False
    """The signer seems not to know that page."""
    profile: Profile | None = None
    """None if there is none, or if it cannot be read."""
    speaking: bool = False
    speech_problem: str = ""
    voices: tuple[str, ...] = ()

    @property
    def typing(self) -> bool:
        return self.state is State.TYPING

    @property
    def private(self) -> bool:
        return Mode.PRIVATE in self.modes


class Report(NamedTuple):
    """For `doctor`, from whoever has the camera and the keyboard."""

    state: State
    size_px: tuple[int, ...]
    dark: bool
    fps: float | None
    slowed: bool
    camera_problem: str
    keyboard_problem: str
    reads_fields: bool
    unread_browsers: Sequence[str]

    @classmethod
    def of(cls, state: State, frame: Frame | None, *rest: Any) -> "Report":
        return cls(state, frame.picture.shape[1::-1] if frame else (), bool(frame and too_dark(frame.picture)), *rest)


def with_signing(status: Status, engine: Engine, picture: np.ndarray | None) -> Status:
    """In private mode a status holds nothing that would give a letter away, the picture included."""
    scores, filling = (None, None) if picture is None else (engine.scores, engine.filling)
    status = replace(status, **engine.composition._asdict(), signing=engine.signing, hesitates=engine.hesitates)
    if status.private:
        tells = filling and (not isinstance(filling.name, Command) or filling.name is Command.CAPITAL)
        return replace(status, dropped=DOT * len(status.dropped), filling=None if tells else filling)
    return replace(
        status,
        picture=picture,
        hands=tuple(each for each in (scores.points, scores.other) if each is not None) if scores else (),
        forming=engine.forming if scores else "",
        filling=filling,
    )
