"""A first message, written in a box of our own by the engine that types everywhere else."""

from enum import Enum, auto

from signkeys.core.edits import Action, Edit, State
from signkeys.core.keys import Key
from signkeys.core.refusal import Refused
from signkeys.core.scores import Scores
from signkeys.core.signs import CLOSING, Command, Pick, Sign
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.settings.model import Settings

_PATIENCE_S, _REFUSAL_SHOWN_S = 3600, 6.0


class Task(Enum):
    """In the order in which they are taught. Each is done by any words, and in any order."""

    WAKE = auto()
    SPELL = auto()
    PICK = auto()
    MEND = auto()
    MARK = auto()
    SEND = auto()
    SLEEP = auto()


class Lesson(Engine):
    def __init__(self, settings: Settings, fitted: FittedProfile) -> None:
        self._box, self.done = Transcript(), set[Task]()
        self.skipped = False
        """Escape has been signed."""
        self.refused: Refused | None = None
        self._refused_s = 0.0
        teachable = settings.model_copy(update={"standby_after_s": _PATIENCE_S, "suggestions": True})
        super().__init__(self._box, teachable, fitted=fitted)

    @property
    def task(self) -> Task | None:
        """The next, which is waking again if SignKeys went to sleep too soon."""
        left = [each for each in Task if each not in self.done]
        return None if not left else left[0] if self.awake else Task.WAKE

    @property
    def draft(self) -> str:
        return self._box.text.split("\n")[-1]

    @property
    def sent(self) -> list[str]:
        return [each for each in self._box.text.split("\n")[:-1] if each.strip()]

    def see(self, time_s: float, scores: Scores | None) -> None:
        self.step(time_s, scores)
        self.done |= {Task.WAKE} if self.awake else set()
        if refused := self.take_refusal():
            self.refused, self._refused_s = refused, time_s
        elif time_s - self._refused_s > _REFUSAL_SHOWN_S:
            self.refused = None

    def act_on(self, sign: Sign) -> list[Edit]:
        sent, edits = len(self.sent), super().act_on(sign)
        actions, typed = {each.action for each in edits}, [each.text for each in edits if each.action is Action.TYPE]
        picked = (isinstance(sign, Pick) or sign is Command.ACCEPT) and bool(typed)
        did = {
            Task.SPELL: Action.WORD_END in actions,
            Task.PICK: picked,
            Task.MEND: not picked and bool(actions & {Action.TAKE_BACK, Action.BACKSPACE}),
            Task.MARK: any(each[-1] in CLOSING for each in typed),
            Task.SEND: len(self.sent) > sent,
            Task.SLEEP: Task.SEND in self.done and any(each.text is State.STANDBY for each in edits),
        }
        self.done |= {task for task, it_did in did.items() if it_did}
        self.skipped |= any(each.action is Action.KEY and each.text == Key("esc") for each in edits)
        return edits
