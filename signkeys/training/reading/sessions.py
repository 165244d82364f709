"""Scripts of whole sessions: words, with the commands, rests, long holds and changes of pace that come among them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from signkeys.core.scores import COMMAND_SHAPES
from signkeys.synthetic.performer import LOWER, Step, spell
from signkeys.synthetic.style import Gap, Style
from signkeys.training.reading.signers import any_style

# The probability of each, before a word.
_COMMAND, _REST, _OTHER_PACE, _OTHER_STYLE, _NO_GAP = 0.05, 0.08, 0.25, 0.03, 0.03
_OPENING_COMMAND, _SHORT_WORDS = 0.08, 0.12  # Of a session.
_LONG_HOLD = 0.014  # Of a letter.
_RUNNING_ON = 0.5  # A signer who runs words together rests and holds this much as often.


def session(word: Callable[[np.random.Generator], str], style: Style, rng: np.random.Generator) -> Iterator[Step]:
    """It has no end. A rest says nothing of the pace, since a quick signer also stops to think."""
    longest, command = 3 if rng.random() < _SHORT_WORDS else 12, _OPENING_COMMAND
    while True:
        if rng.random() < command:
            yield from (COMMAND_SHAPES[rng.integers(len(COMMAND_SHAPES))], 1.2 * rng.random() ** 2)
            if rng.random() < 0.5:
                yield from (LOWER, 1.5 * rng.random() ** 2)
        if rng.random() < _OTHER_STYLE:  # As for a name, among words that come easily.
            yield (style := any_style(rng))
        elif rng.random() < _OTHER_PACE:
            yield replace(style, wpm=style.wpm * float(np.exp(rng.normal(0, 0.22))))
        stops = _RUNNING_ON if Gap.UNMARKED in style.gaps else 1
        for step in spell(word(rng)[:longest]):
            yield step
            if rng.random() < stops * _LONG_HOLD:
                yield rng.uniform(0.3, 1) if rng.random() < 0.6 else rng.uniform(1, 5)
        if rng.random() < stops * _REST:
            yield from (LOWER, 3.5 * rng.random() ** 2)
        elif rng.random() > _NO_GAP:
            yield " "
        command = _COMMAND
