"""Learns how common each word is, and which letter follows which, from `train/text`."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from signkeys.decoding.letter_model import CHARACTERS, CONTEXT
from signkeys.decoding.ngrams import costs_of

# Each corpus's share. Chat is nearest to what people will write; names and books fill in the rarer words.
_SHARES = {"chat": 0.3, "common-voice": 0.2, "tatoeba": 0.3, "word-counts": 0.15, "names": 0.05}
_BACK_OFF = 3.0  # In words: how much a context must be seen to outweigh the shorter one.


def corpus_lines(text: Path, corpus: str) -> list[str]:
    """Less Tatoeba's sentences about Tom, which are one in eight."""
    lines = (text / f"{corpus}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if corpus != "tatoeba" or "tom" not in re.findall(r"\w+", line.lower())]


def word_chances(text: Path) -> dict[str, float]:
    chances: dict[str, float] = {}
    for corpus, share in _SHARES.items():
        lines = [line.lower() for line in corpus_lines(text, corpus)]
        if corpus == "word-counts":
            counts = Counter({word: int(count) for word, count in map(str.split, lines)})
        else:
            counts = Counter(re.findall(r"\b[a-z]+(?:'[a-z]+)?\b", " ".join(lines).replace("\u2019", "'")))
        total = counts.total()
        for word, count in counts.items():
            chances[word] = chances.get(word, 0.0) + share * count / total
    return dict(sorted(chances.items(), key=lambda item: (-item[1], item[0])))


def train_language(chances: dict[str, float], out: Path) -> None:
    counts = np.zeros((len(CHARACTERS),) * (CONTEXT + 1))
    for word, chance in chances.items():
        codes = [max(CHARACTERS.find(letter), 0) for letter in " " * CONTEXT + word + " "]
        for start in range(len(codes) - CONTEXT):
            # The root flattens the counts, so that a few common words do not own every context.
            counts[tuple(codes[start : start + CONTEXT + 1])] += (chance * 1e6) ** 0.6
    letters = np.full(len(CHARACTERS), 1 / len(CHARACTERS))
    for dropped in range(CONTEXT, -1, -1):
        seen = counts.sum(axis=tuple(range(dropped)))
        letters = (seen + _BACK_OFF * letters) / (seen.sum(axis=-1, keepdims=True) + _BACK_OFF)
    np.savez_compressed(out / "language.npz", letter_costs=costs_of(np.maximum(letters, 1e-3)))
