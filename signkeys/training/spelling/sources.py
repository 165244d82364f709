"""The files of real spelling that a training is given, and who is left out of it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np

from signkeys.capture.takes import LandmarkTake, holds_takes, read_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.signs import signs_of
from signkeys.decoding.alignment import letters_of
from signkeys.decoding.ticks import TICKS_PER_S
from signkeys.evaluation.parallel import in_parallel
from signkeys.training.spelling import corpus
from signkeys.training.spelling.corpus import LONGEST_FRAMES, Phrase, Skip

_TESTED_SIGNERS, _TESTED_PHRASES = 10, 5  # One in so many.
_FEWEST_TICKS_A_SIGN = 3  # With the hand in view for less, there is nothing to learn the text from.


@dataclass(frozen=True)
class Source:
    """One file, or some of the takes in it."""

    file: Path
    phrases: Mapping[int, Phrase]
    """By their ids in the corpus, or their places in an `.npz`."""

    def takes(self) -> Iterator[LandmarkTake]:
        return (take for _, take in self._numbered() if isinstance(take, LandmarkTake))

    def skips(self) -> dict[int, Skip]:
        """Of the phrases that cannot be used."""
        found = {number: take if isinstance(take, Skip) else _skip(take) for number, take in self._numbered()}
        return {number: why for number in self.phrases if (why := found.get(number, Skip.ABSENT))}

    def _numbered(self) -> Iterator[tuple[int, LandmarkTake | Skip]]:
        if not holds_takes(self.file):
            return corpus.takes_in(self.file, self.phrases)
        takes = read_takes(self.file)
        return ((at, replace(takes[at], text=each.text, signer=each.signer)) for at, each in self.phrases.items())

    def only(self, wanted: Collection[Phrase]) -> "Source":
        return Source(self.file, {number: each for number, each in self.phrases.items() if each in wanted})


def sources_in(places: Sequence[Path]) -> list[Source]:
    """An `.npz` that names no signers stands for one. A part of the corpus will do."""
    sources = []
    for place in places:
        if holds_takes(place):
            phrases = (Phrase((each.text or "").lower(), each.signer or str(place)) for each in read_takes(place))
            found = [Source(place, {at: each for at, each in enumerate(phrases) if each.text.strip()})]
        else:
            files = corpus.listed(place)
            found = [Source(file, phrases) for file, phrases in files.items() if file.is_file()]
            if 0 < len(found) < len(files):
                tell(f"{place}: {len(files) - len(found)} of its {len(files)} Parquet files are not there.")
        if not any(each.phrases for each in found):
            lacks = "none of its takes has a `text`" if holds_takes(place) else "none of its Parquet files is there"
            raise SignKeysError(f"{place}: {lacks}.")
        sources += found
    return sources


def split(sources: Sequence[Source], tested: Collection[str]) -> tuple[list[Source], list[Source], str]:
    """What is learned from, what is tested on, and the second in words. A lone signer can only be split by phrase."""
    phrases = {each for source in sources for each in source.phrases.values()}
    signers = _shuffled({each.signer for each in phrases})
    if tested and not set(tested) < set(signers):
        raise SignKeysError(f"--test must name some of the signers, and not all: {', '.join(sorted(signers))}.")
    if len(signers) > 1:
        tested = tested or signers[::_TESTED_SIGNERS]
        left_out = {each for each in phrases if each.signer in tested}
        whose = f"{len(set(tested))} of the {len(signers)} signers, who were left out"
    else:
        texts = _shuffled({each.text for each in phrases})[::_TESTED_PHRASES]
        left_out, whose = (
            {each for each in phrases if each.text in texts},
            "phrases of the one signer that were left out",
        )
    if left_out == phrases:
        raise SignKeysError("There is only one phrase. Training needs one to learn from, and another to test on.")
    learned, left = (
        [part for each in sources if (part := each.only(wanted)).phrases] for wanted in (phrases - left_out, left_out)
    )
    return learned, left, whose


def usable(learned: Sequence[Source], tested: Sequence[Source]) -> tuple[list[Source], list[Source]]:
    """Both, less the phrases that cannot be used. It says how many those are, and why."""
    sources = [*learned, *tested]
    skips = in_parallel([partial(Source.skips, each) for each in sources], "Looking at the phrases")
    reasons = Counter(why for its in skips for why in its.values())
    why = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
    print(f"Skipped {reasons.total():,} of {sum(len(e.phrases) for e in sources):,} phrases{': ' * bool(why)}{why}.")
    kept = [
        Source(source.file, {number: each for number, each in source.phrases.items() if number not in its})
        for source, its in zip(sources, skips, strict=True)
    ]
    learned, tested = ([each for each in side if each.phrases] for side in (kept[: len(learned)], kept[len(learned) :]))
    if not (learned and tested):
        raise SignKeysError(f"No phrase is left to {'test on' if learned else 'learn from'}.")
    return learned, tested


def _skip(take: LandmarkTake) -> Skip | None:
    seen_ticks = np.isfinite(take.hands[..., 0, 0]).any(axis=1).sum() * TICKS_PER_S / take.fps
    reasons = {
        Skip.NO_HAND: not seen_ticks,
        Skip.TOO_LONG: len(take.hands) * TICKS_PER_S / take.fps > LONGEST_FRAMES,
        Skip.UNREADABLE: not letters_of(take.text or ""),
        Skip.TOO_SHORT: len(take.hands) < 2 or seen_ticks < _FEWEST_TICKS_A_SIGN * len(signs_of(take.text or "")),
    }
    return next((why for why, holds in reasons.items() if holds), None)


def _shuffled(names: Collection[str]) -> list[str]:
    """In the same order every time."""
    return sorted(names, key=lambda name: (crc32(name.encode()), name))
