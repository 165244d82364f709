"""Measures a calibration on takes that it was not fitted to."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from signkeys.core.marks import Mark, marked
from signkeys.core.scores import Scores, Sighting
from signkeys.core.signs import NAMED, SPACE, Context, Spelled, likeliest_letter
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.holds import CLEAR
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.weights import PROMPTED
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.prompted import Prompted, Shown
from signkeys.settings.model import Pace, Settings

_FOLDS = 4
_MOST_DECODED_FRAMES = 4000  # Beyond these a take's letters are read one by one, which keeps a fit quick.


@dataclass(frozen=True)
class Comparison:
    before: list[Mark] = field(default_factory=list)
    after: list[Mark] = field(default_factory=list)

    def errors(self, name: str | None = None) -> tuple[int, int]:
        """Before and after, in all or in one letter or command."""
        before, after = (
            sum(not mark.right for mark in marks if name in (None, mark.signed)) for marks in (self.before, self.after)
        )
        return before, after

    @property
    def signs(self) -> int:
        return sum(bool(mark.signed) for mark in self.after)

    def shares_right(self) -> tuple[float, float]:
        """Before and after. There must be `signs`."""
        before, after = (max(1 - errors / self.signs, 0) for errors in self.errors())
        return before, after


def compare(
    takes: Sequence[Prompted],
    known: Collection[str],
    current: FittedProfile,
    fit: Callable[[Sequence[Prompted]], FittedProfile],
    settings: Settings,
    models: Path,
) -> Comparison:
    """Each take is held back in turn. A sign that only the held-back takes teach is not judged, since the trial fit
    lacks what the whole one has. `known` are the signs that every fit has."""
    result, frames_left = Comparison(), _MOST_DECODED_FRAMES
    for held in _folds(takes):
        rest = [take for take in takes if take not in held]
        taught = {name for take in rest for name in take.wanted}
        untaught = {name for take in held for name in take.wanted} - taught - set(known)
        if not (held := [take for take in held if rest and set(take.wanted) - untaught]):
            continue
        trial = fit(rest)
        for take in held:
            decoded = take.spelled and settings.pace is Pace.AUTOMATIC and len(take.sightings) <= frames_left
            frames_left -= decoded * len(take.sightings)
            for marks, fitted in ((result.before, current), (result.after, trial)):
                read = (
                    marked(take.text.replace(SPACE, ""), _decoded(take.sightings, fitted, settings, models))
                    if decoded
                    else [Mark(each.name, _read(each, fitted)) for each in take.shown]
                )
                unfair = untaught.intersection(take.wanted)
                marks += [mark for mark in read if mark.signed not in untaught and (mark.signed or not unfair)]
    return result


def _folds(takes: Sequence[Prompted]) -> list[list[Prompted]]:
    """The takes of a sign go into different ones, as far as they can."""
    folds = [list[Prompted]() for _ in range(_FOLDS)]
    counts = [Counter[str]() for _ in folds]
    for take in sorted(takes, key=lambda take: -len(take.text)):
        wanted = take.wanted
        _, _, best = min((sum(map(its.__getitem__, wanted)), its.total(), at) for at, its in enumerate(counts))
        folds[best].append(take)
        counts[best].update(wanted)
    return folds


def _read(shown: Shown, fitted: FittedProfile) -> str:
    calibration = fitted.calibration
    shapes = (calibration.rescored(shown.showing.hands, shown.shapes) if calibration else shown.shapes).mean(axis=0)
    if (name := NAMED.likeliest(shapes)) in fitted.commands and NAMED.chances(shapes).max() > CLEAR:
        return name
    return likeliest_letter(shapes)


def _decoded(sightings: Sequence[Sighting], fitted: FittedProfile, settings: Settings, models: Path) -> str:
    """Its letters, with no spaces. A command that fires is a character that matches none."""
    decoder = Decoder(settings, models, LanguageModel(models, PROMPTED), fitted.commands)
    signs = decoder.transcribe(_calibrated(sightings, fitted), Context(before="" if settings.language_model else None))
    text = (each.symbol if isinstance(each, Spelled) else "?" for each in signs)
    return "".join(text).replace(SPACE, "").replace("'", "")


def _calibrated(sightings: Sequence[Sighting], fitted: FittedProfile) -> Sequence[Sighting]:
    """All at once, which is several times quicker."""
    seen: list[Scores] = [scores for _, scores in sightings if scores]
    if not (fitted.calibration and seen):
        return sightings
    points, shapes = np.array([each.points for each in seen]), np.array([each.shapes for each in seen])
    rescored = iter(fitted.calibration.rescored(points, shapes))
    return [(time_s, scores and replace(scores, shapes=next(rescored))) for time_s, scores in sightings]
