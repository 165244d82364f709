"""How likely each mark is to come next, by a linear model of how the sentence began and of its last words."""

import re
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from signkeys.core.network import read_tables, softmax

MARKS = ".,?!"
BUCKETS, WEIGHT_STEP = 1 << 16, 1 / 16
"""Features share so many rows of weights, which are stored as whole steps."""
_TOKEN = re.compile(r"[^\W_]+(?:['.:][^\W_]+)*|[.?!,\n\0]")
_LONGEST_COUNTED = 12


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.replace("\u2019", "'"))


def features(sentence: list[str]) -> list[int]:
    """The rows for these `tokens` of one sentence, which end in a word."""
    # Chat often leaves out the apostrophe, and the other texts write their numbers out.
    words = ["three" if each[0].isdigit() else each.lower().replace("'", "") for each in sentence]
    named = len(sentence) > 1 and sentence[-1].istitle() and sentence[-1] != "I"
    last = ["^", "^", *words[:-1], "<name>" if named else words[-1]]
    clause = words[max((at + 1 for at, each in enumerate(words) if each == ","), default=0) :]
    count = min(len(clause), _LONGEST_COUNTED)
    found = (
        (),
        *(last[-back:] for back in (1, 2, 3)),
        last[-2:-1],
        *(words[:ahead] for ahead in (1, 2)),
        *(clause[:ahead] for ahead in (1, 2, 3)),
        (count, len(clause) < len(words)),
        (count, clause[0]),
        (count, last[-1]),
        (clause[0], last[-1]),
    )
    return [crc32(f"{kind} {' '.join(map(str, its))}".encode()) % BUCKETS for kind, its in enumerate(found)]


class PunctuationModel:
    def __init__(self, models: Path) -> None:
        self._weights = read_tables(models / "punctuation.npz")["weights"]

    def chances(self, text: str) -> dict[str, float]:
        """Of each of `MARKS`, if the text ends in a whole word."""
        if not text[-1:].isalnum():
            return {}
        found = tokens(text)
        start = max((at + 1 for at, each in enumerate(found) if each in ".?!\n\0"), default=0)
        odds = self._weights[features(found[start:])].sum(axis=0) * WEIGHT_STEP
        return dict(zip(MARKS, softmax(np.append(odds, 0)).tolist(), strict=False))


punctuation_model_in = cache(PunctuationModel)
