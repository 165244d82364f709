"""Runs the CTC model a tick at a time. Training, calibration and the service all get their posteriors here."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.network import Network, StatefulNetwork, softmax
from signkeys.core.scores import FLAT, LETTERS
from signkeys.core.signs import MARKS, STROKES, TEN
from signkeys.decoding.features import FOR_THE_READER, GONE, SEEN
from signkeys.decoding.ticks import TICKS_PER_S

BLANK = ""
OF_NUMBERS = (*"134578", *MARKS, TEN)
TOKENS = (BLANK, FLAT, *LETTERS, *STROKES, *OF_NUMBERS)
"""What a token means depends on the mode. `FLAT` is any marked gap, so it stands for a lowered hand too."""

# The model is trained to these.
SOONEST_TICKS, LOOKAHEAD_TICKS = 5, 8
"""A token is emitted between these times after its forming, or else while it is still held."""
HELD_LAG_TICKS = 6
"""The model names what is being held about this much later."""

_OUTPUTS = 2 * len(TOKENS) + 2
_REMEMBERED = 24
_RESTING_TICKS = 4 * TICKS_PER_S  # With no hand for this long the model costs nothing, and then starts afresh.


class Posteriors(NamedTuple):
    """What the model makes of one tick."""

    tokens: np.ndarray
    """The probability that each of `TOKENS` is new."""
    held: np.ndarray
    """The probability that the hand is holding each."""
    hurried: float = 0.0
    """The probability that the signer is quick enough to run words together."""
    opens_word: float = -np.inf
    """The log odds that a letter which is emitted now begins a word, although no gap was marked."""
    gap: bool = False
    """The signer has just marked a gap, or the hand is gone."""


_ONLY_BLANK = np.eye(len(TOKENS))[0]
NO_HAND_IN_VIEW = Posteriors(_ONLY_BLANK, _ONLY_BLANK, gap=True)


class CtcModel:
    def __init__(self, models: Path) -> None:
        self._network, self._unseen_ticks = StatefulNetwork(models / "reader.onnx"), 0

    def reset(self) -> None:
        self._network.forget()
        self._unseen_ticks = 0

    def step(self, features: np.ndarray) -> Posteriors:
        self._unseen_ticks = 0 if features[SEEN] else self._unseen_ticks + 1
        if self._unseen_ticks == _RESTING_TICKS:
            self._network.forget()
        if self._unseen_ticks >= _RESTING_TICKS:
            return NO_HAND_IN_VIEW
        logits, count = self._network(features[FOR_THE_READER]), len(TOKENS)
        tokens, held = softmax(np.array([logits[:count], logits[-count:]], float))
        hurried, gap = (1 + np.tanh(logits.item(count) / 2)) / 2, tokens[1] > 0.5 or features[GONE]
        return Posteriors(tokens, held, float(hurried), logits.item(count + 1), bool(gap))


class BestPath:
    """Follows the likeliest of `TOKENS`, and the likeliest held one, by their places."""

    def __init__(self) -> None:
        self.last, self.emitting, self.held, self.held_ticks = 0, False, 0, 0
        self.text = self._since_a_gap = ""
        """The end of what it has spelled since the last marked gap, or up to one that is marked now."""

    def follow(self, posteriors: Posteriors) -> bool:
        """Says whether this tick begins a letter, a digit or a mark."""
        token, held = int(posteriors.tokens.argmax()), int(posteriors.held.argmax())
        is_new = token > 1 and not (self.emitting and token == self.last)
        self.last, self.emitting = 0 if posteriors.gap else token or self.last, token > 0
        self.text = (self._since_a_gap + TOKENS[token] * is_new)[-_REMEMBERED:]
        self._since_a_gap = "" if posteriors.gap else self.text
        self.held, self.held_ticks = held, self.held_ticks + 1 if held == self.held else 1
        return is_new


def check_reader(models: Path) -> None:
    """Raises an error unless the folder holds a CTC model with this release's features and tokens, and the networks
    beside it are whole."""
    try:
        for each in (models / "skeleton.onnx", *models.glob("detector.onnx")):
            Network(each)
        network = StatefulNetwork(models / "reader.onnx")
        fits = (network.features, len(network(np.zeros(network.features)))) == (FOR_THE_READER.stop, _OUTPUTS)
    except (SignKeysError, ValueError, IndexError):
        fits = False
    if not fits:
        raise SignKeysError(f"{models} holds no reader that `signkeys train` of this release has written.")
