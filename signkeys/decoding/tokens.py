"""What the reading network reports: handshapes, movements and marked gaps. Their meaning depends on the mode."""

import numpy as np

from signkeys.core.scores import FLAT, LETTERS
from signkeys.core.signs import MARKS, NOTHING, STROKES, TEN, Context
from signkeys.decoding.tuning import NEGLIGIBLE

BLANK = ""
"""Nothing new in this tick."""
_OF_NUMBERS = (*"134578", *MARKS, TEN)
TOKENS = (BLANK, FLAT, *LETTERS, *STROKES, *_OF_NUMBERS)
"""`FLAT` stands for a lowered hand too."""


def symbol_chances(tokens: np.ndarray, context: Context) -> dict[str, float]:
    """Of `NOTHING`, and of each symbol that is not negligible."""
    chances = {NOTHING: 0.0}
    for at in np.flatnonzero(tokens > NEGLIGIBLE).tolist():
        token = TOKENS[at]
        as_it_is = context.strokes if token in STROKES else context.digits and token in _OF_NUMBERS
        symbol = token if as_it_is else context.alphabet.meanings.get(token, NOTHING)
        chances[symbol] = chances.get(symbol, 0.0) + tokens.item(at)
    chances[NOTHING] = max(chances[NOTHING], NEGLIGIBLE**2)
    return chances
