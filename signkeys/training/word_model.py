"""Counts which word follows which in `train/text`, for the search and the suggestions."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from signkeys.decoding.dictionary import A_NUMBER, tokens
from signkeys.decoding.ngrams import LEVELS, STOP, context_key, costs_of, mark_number
from signkeys.training.language import corpus_lines

_VOCABULARY = 42_000  # Every name is among them.
_DISCOUNT = 0.85
# How many sightings the levels before count for. These were chosen on a tenth of the chat, held out.
_DOUBT = {"all-1": 2.0, "chat-1": 20.0, "all-2": 2.0, "chat-2": 6.0}
# Chat often leaves out the apostrophe. These are words either way.
_ALSO_PLAIN = {"its", "well", "were", "ill", "id", "hell", "shell", "wed", "shed", "lets"}
_CONTRACTION = re.compile(r"\w+(n't|'m|'re|'ve|'ll|'d)|(it|that|what|where|there|he|she|who|how|here|let)'s")


def train_word_model(text: Path, chances: dict[str, float], out: Path) -> None:
    """`chances` has the likeliest word first."""
    chat, *others = (list(map(tokens, corpus_lines(text, name))) for name in ("chat", "common-voice", "tatoeba"))
    edited = [line for corpus in others for line in corpus]
    meant = _contractions(edited)
    alone = _vocabulary(chances, meant)
    capitals = _capitals(edited, set(corpus_lines(text, "names")))
    words = sorted(alone)
    numbers = {word: number for number, word in enumerate(words)}
    numbers |= {plain: numbers[word] for plain, word in meant.items() if word in numbers}
    tables = {
        "words": np.frombuffer(" ".join(capitals.get(word, word) for word in words).encode(), np.uint8),
        "costs": costs_of(np.array([alone[word] for word in words])),
    }
    for level, back in LEVELS.items():
        lines = chat if level.startswith("chat") else chat + edited
        counted = _level(_followers(lines, numbers, back), _DOUBT[level])
        tables |= {f"{level}-{name}": table for name, table in counted.items()}
    np.savez_compressed(out / "words.npz", allow_pickle=False, **tables)


def _contractions(edited: list[list[str]]) -> dict[str, str]:
    counts = Counter(token.lower() for line in edited for token in line)
    plain = {
        word.replace("'", ""): word for word, count in counts.items() if count > 2 and _CONTRACTION.fullmatch(word)
    }
    return {letters: word for letters, word in plain.items() if letters not in _ALSO_PLAIN}


def _vocabulary(chances: dict[str, float], misspelled: dict[str, str]) -> dict[str, float]:
    words = {word: chances[word] for word in list(chances)[:_VOCABULARY]}
    unwanted = {word for word in words if len(word) == 1 and word not in "ai"}
    return {word: chance for word, chance in words.items() if word not in unwanted and word not in misspelled}


def _capitals(edited: list[list[str]], names: set[str]) -> dict[str, str]:
    """Each word as it is mostly written inside a sentence. A name that is never seen there has a capital."""
    forms = defaultdict[str, Counter[str]](Counter)
    for name in names:
        forms[name][name.capitalize()] = 1
    for line in edited:
        for before, token in pairwise(line):
            if mark_number(before) != STOP and token.isascii():
                forms[token.lower()][token] += 2 if token.islower() else 1
    return {word: its.most_common(1)[0][0] for word, its in forms.items()}


def _followers(lines: list[list[str]], numbers: dict[str, int], back: int) -> dict[int, Counter[int]]:
    followers = defaultdict[int, Counter[int]](Counter)
    for line in lines:
        context = [STOP, STOP]
        for token in line:
            number = numbers.get(token.lower(), mark_number(token))
            if number < STOP:
                followers[context_key(context, back)][number] += 1
            number = numbers[A_NUMBER] if token.isdigit() else number
            context = [STOP, STOP] if number == STOP else [context[-1], number]
    return followers


def _level(followers: dict[int, Counter[int]], doubt: float) -> dict[str, np.ndarray]:
    """Absolute discounting. A context that was seen only once says too little to keep."""
    contexts = sorted(context for context, seen in followers.items() if seen.total() > 1)
    words, chances, kept = list[int](), list[float](), list[float]()
    for seen in map(followers.__getitem__, contexts):
        total = seen.total() + doubt
        words += sorted(seen)
        chances += [(seen[word] - _DISCOUNT) / total for word in sorted(seen)]
        kept.append((_DISCOUNT * len(seen) + doubt) / total)
    return {
        "contexts": np.diff(contexts, prepend=0).astype(np.uint32),
        "starts": np.array([0, *(len(followers[context]) for context in contexts)], np.uint16),
        "kept": costs_of(np.array(kept)),
        "words": np.array(words, np.uint16),
        "costs": costs_of(np.array(chances)),
    }
