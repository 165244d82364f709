"""What the reading network reports: handshapes, strokes and marked gaps. Their meaning depends on the mode."""

import numpy as np

from signkeys.core.scores import FLAT, LETTERS
from signkeys.core.signs import FREE_DIGITS, NOTHING, Context
from signkeys.decoding.tuning import NEGLIGIBLE

BLANK = ""
"""Nothing new in this tick."""
STROKES = ("j", "z", "zz")
"""Each is reported after the handshape that it is drawn with, if that is a letter's."""
TOKENS = (BLANK, FLAT, *LETTERS, *STROKES, *"134578")
"""`FLAT` stands for a lowered hand too."""


def symbol_chances(tokens: np.ndarray, context: Context, digits: bool, in_a_number: bool) -> dict[str, float]:
    """Of `NOTHING`, and of each symbol that is not negligible. If `digits` are read among the letters, then
    `in_a_number` an open hand is a 5, and no space."""
    chances = {NOTHING: 0.0}
    for at in np.flatnonzero(tokens > NEGLIGIBLE).tolist():
        token = TOKENS[at]
        as_it_is = context.strokes if token in STROKES else (token in FREE_DIGITS and digits)
        as_it_is |= in_a_number and token.isdigit() and token not in "14"
        symbol = token if as_it_is else context.alphabet.meanings.get(token, NOTHING)
        chances[symbol] = chances.get(symbol, 0.0) + tokens.item(at)
    chances[NOTHING] = max(chances[NOTHING], NEGLIGIBLE**2)
    return chances
