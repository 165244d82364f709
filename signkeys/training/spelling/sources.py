"""The files of real spelling that a training is given, and who is left out of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

from signkeys.capture.takes import LandmarkTake, holds_takes, read_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.training.spelling import corpus
from signkeys.training.spelling.corpus import Phrase

_TESTED_SIGNERS, _TESTED_PHRASES = 10, 5  # One in so many.


@dataclass(frozen=True)
class Source:
    """One file, or some of the takes in it."""

    file: Path
    phrases: Mapping[int, Phrase]
    """By their ids in the corpus, or their places in an `.npz`."""

    def takes(self) -> Iterator[LandmarkTake]:
        if not holds_takes(self.file):
            return corpus.takes_in(self.file, self.phrases)
        takes = read_takes(self.file)
        return (replace(takes[at], text=each.text, signer=each.signer) for at, each in self.phrases.items())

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


def _shuffled(names: Collection[str]) -> list[str]:
    """In the same order every time."""
    return sorted(names, key=lambda name: (crc32(name.encode()), name))
