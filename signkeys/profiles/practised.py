"""What practice leaves in a profile: how each letter reads, the results, and recordings that the signer may share."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.marks import Mark
from signkeys.decoding.ticks import TICKS_PER_S
from signkeys.profiles.format import MOST_RESULTS, MOST_SPELLING_FRAMES, Profile, Result
from signkeys.profiles.prompted import Prompted
from signkeys.settings.store import write_privately

WHAT_IS_SHARED = (
    "The file holds the places of 21 points on your hand as you copied SignKeys' own phrases, and those phrases. "
    "It has no picture, no name, and nothing that you typed. SignKeys sends it nowhere."
)
_REMEMBERED = 10


def with_marks(profile: Profile, marks: Iterable[Mark]) -> Profile:
    known = dict(profile.marks)
    for mark in (each for each in marks if each.signed in tuple(ascii_lowercase)):
        known[mark.signed] = (known.get(mark.signed, "") + "-+"[mark.right])[-_REMEMBERED:]
    return profile.changed(marks=dict(sorted(known.items())))


def with_result(profile: Profile, new: Result) -> Profile:
    """Each earlier day's results become one, so that years of them fit."""
    kept: list[Result] = []
    for day, (*results,) in groupby(profile.results, attrgetter("day")):
        kept += results if day == new.day else [_as_one(results)]
    return profile.changed(results=[*kept, new][-MOST_RESULTS:])


def _as_one(results: Sequence[Result]) -> Result:
    counts = [each.phrases for each in results]
    speed, right = np.average([(each.words_a_minute, each.right) for each in results], 0, counts).round(3).tolist()
    return Result(day=results[0].day, phrases=sum(counts), words_a_minute=speed, right=right)


def with_spellings(profile: Profile, takes: Iterable[Prompted]) -> Profile:
    """The oldest make room."""
    spellings = [*profile.spellings, *(take.as_spelling() for take in takes if take.spelled)]
    while sum(len(each.hands) for each in spellings) > MOST_SPELLING_FRAMES:
        del spellings[0]
    return profile.changed(spellings=spellings)


def require_spellings(profile: Profile) -> None:
    if not profile.spellings:
        raise SignKeysError(
            f'The profile "{profile.name}" has no practice recordings yet. Calibrate or practise first.'
        )


def export_spellings(profile: Profile, path: Path) -> str:
    """As a recording of landmarks. Says what was written."""
    require_spellings(profile)
    if path.suffix.lower() != ".npz":
        raise SignKeysError(f"{path}: the file's name must end in .npz.")
    hands = np.concatenate([each.hands for each in profile.spellings])
    np.savez_compressed(
        content := io.BytesIO(),
        points=np.stack([hands, np.full_like(hands, np.nan)], axis=1),
        length=[len(each.hands) for each in profile.spellings],
        text=[each.text for each in profile.spellings],
        fps=TICKS_PER_S,
    )
    write_privately(path, content.getvalue())
    return f"Saved {len(profile.spellings)} recordings as {path}."
