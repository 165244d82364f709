"""What calibration gains, and what wrong takes can do. Each fit goes through the checks that a user's does."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.capture.files import read_picture
from signkeys.capture.takes import read_takes
from signkeys.core.marks import Mark, marked
from signkeys.core.signs import likeliest_letter
from signkeys.engine.replay import replay, replay_take
from signkeys.engine.scorer import FrameScorer, watch_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure.footage import Clip, track
from signkeys.profiles.enrolment import enrol
from signkeys.profiles.fitted import FittedProfile, fit_learned
from signkeys.profiles.format import Learned
from signkeys.profiles.prompted import Prompted
from signkeys.settings.model import Settings

Takes = Sequence[Prompted]
_FEWEST_FRAMES = 60
_WRONG_EVERY = 5


def print_figures(dev: Path, models: Path) -> None:
    print("| Calibration | Before | After |\n|---|---|---|")
    trials = _Trials(dev, models)
    for rows in (trials.learners(), trials.deaf_signers(), trials.another_sitting()):
        for row in rows:
            print(f"| {' | '.join(map(str, row))} |", flush=True)


class _Trials:
    def __init__(self, dev: Path, models: Path) -> None:
        self._dev, self._models, self._scorer = dev, models, FrameScorer(models)

    def learners(self) -> Iterator[tuple]:
        for signer in ("learner-0", "learner-1"):
            letters, words = (self._clips(name, signer) for name in ("letters", "spelling"))
            before, fitted = self._errors(words, FittedProfile()), self._fit(letters)
            yield (
                f"{signer}, on their letters: errors in {sum(len(each.text) for each in words)}",
                before,
                self._errors(words, fitted),
            )
            halves = [(words[::2], words[1::2]), (words[1::2], words[::2])]
            for title, covered in {"the letters covered": True, "the rest": False}.items():
                counts = np.zeros(2, int)
                for shown, others in halves:
                    taught = {letter for take in shown for letter in take.text} | {""}
                    which = taught if covered else {letter for take in others for letter in take.text} - taught
                    counts += [self._errors(others, each, which) for each in (FittedProfile(), self._fit(shown))]
                yield f"On half of their words, each way round: errors in {title}", *counts
            refused = sum(self._fit(_shifted(each)).calibration is None for each in (letters, words))
            yield "Letters, and words, with labels shifted by one: refused", "", f"{refused} of 2"
            letters.sort(key=lambda take: take.text)
            spoilt = (self._errors(words, self._fit(_some_wrong(letters, first))) for first in range(_WRONG_EVERY))
            yield "One letter in five mislabelled, five ways: errors", before, ", ".join(map(str, spoilt))
            signs, recogniser = read_takes(self._dev / "fluent" / "signs.npz")[::4], self._scorer.recogniser
            typing = [
                sum(bool(replay_take(take, recogniser, Settings(), self._models, each).text) for take in signs)
                for each in (FittedProfile(), fitted)
            ]
            yield f"On their letters: takes that type, of {len(signs)} from `fluent/signs`", *typing

    def deaf_signers(self) -> Iterator[tuple]:
        recorded, counts = read_takes(file := self._dev / "fluent" / "handshapes.npz"), np.zeros(3, int)
        takes = [Prompted(str(each.text), list(watch_take(each, self._scorer.recogniser))) for each in recorded]
        with np.load(file) as arrays:
            signers, phrases = arrays["signer"], arrays["phrase"]
        for signer in (each for each in np.unique(signers) if (signers == each).sum() >= _FEWEST_FRAMES):
            even = np.isin(phrases, np.unique(phrases[signers == signer])[::2])
            for half in (even, ~even):
                shown, others = (
                    [takes[at] for at in np.flatnonzero((signers == signer) & each)] for each in (half, ~half)
                )
                counts += [len(others), *(self._errors(others, each) for each in (FittedProfile(), self._fit(shown)))]
        yield f"`fluent/handshapes`, on half of a signer's phrases, each way round: errors in {counts[0]}", *counts[1:]

    def another_sitting(self) -> Iterator[tuple]:
        first, later = (
            [
                Prompted(each.text, [(0, self._scorer.in_picture(read_picture(each.file)))])
                for each in read_labels(table)
            ]
            for table in (self._dev / "calibration" / name for name in ("enrol.csv", "later.csv"))
        )
        errors = (self._errors(later, each) for each in (FittedProfile(), self._fit(first)))
        yield f"`calibration/later.csv`, on `enrol.csv`: errors in {len(later)}", *errors

    def _clips(self, name: str, signer: str) -> list[Prompted]:
        clips = [Clip(each) for each in read_labels(self._dev / name / "labels.csv") if each.signer == signer]
        return [
            Prompted(clip.label.text, seen) for clip, seen in zip(clips, track(clips, self._models, name), strict=True)
        ]

    def _fit(self, takes: Takes) -> FittedProfile:
        return fit_learned(enrol(Learned(), takes, Settings(), models=self._models).learned, self._models)

    def _errors(self, takes: Takes, fitted: FittedProfile, among: Collection[str] | None = None) -> int:
        marks = (mark for take in takes for mark in self._marks(take, fitted))
        return sum(not mark.right for mark in marks if among is None or mark.signed in among)

    def _marks(self, take: Prompted, fitted: FittedProfile) -> list[Mark]:
        if len(take.sightings) > 1:
            return marked(
                take.text, replay(take.sightings, Settings(), models=self._models, fitted=fitted).text.lower()
            )
        scores = fitted.calibrated(take.sightings[0][1])
        return [Mark(take.text, likeliest_letter(scores.shapes) if scores else "")]


def _shifted(takes: Takes) -> list[Prompted]:
    return [replace(take, text=takes[at - 1].text) for at, take in enumerate(takes)]


def _some_wrong(takes: Takes, first: int) -> list[Prompted]:
    mixed = list(takes)
    mixed[first::_WRONG_EVERY] = _shifted(takes[first::_WRONG_EVERY])
    return mixed
