"""What a recording would type, with no keystroke sent."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from signkeys.capture.files import is_picture, read_picture, read_video
from signkeys.capture.takes import LandmarkTake
from signkeys.core.edits import Action, Edit
from signkeys.core.resources import MODELS
from signkeys.core.scores import Scores, Sighting
from signkeys.core.signs import likeliest_letter
from signkeys.decoding.weights import WEIGHTS, Weights
from signkeys.engine.engine import Engine
from signkeys.engine.owner import Owner
from signkeys.engine.scorer import FrameScorer, watch_take
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import FittedProfile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings


@dataclass(frozen=True)
class Replay:
    text: str
    """What an empty field would hold afterwards."""
    edits: list[Edit]
    offered: str = ""
    """What is left on offer at the end."""


def replay(
    sightings: Iterable[Sighting],
    settings: Settings,
    awake: bool = True,
    models: Path = MODELS,
    fitted: FittedProfile | None = None,
    owner: Owner | None = None,
    weights: Weights = WEIGHTS,
) -> Replay:
    field = Transcript()
    engine = Engine(field, settings, awake, models, fitted, owner, weights)
    edits = [edit for sighting in sightings for edit in engine.step(*sighting)]
    edits += engine.finish()
    return Replay(field.text, edits, engine.offer)


def replay_file(
    path: Path, scorer: FrameScorer, settings: Settings, models: Path = MODELS, fitted: FittedProfile | None = None
) -> Replay:
    fitted = fitted or FittedProfile()
    scorer.recogniser.own_skeleton = fitted.skeleton
    if is_picture(path):
        return _as_picture(scorer.in_picture(read_picture(path)), fitted)
    sightings = scorer.watch(read_video(path), fitted.words is not None, owner := Owner())
    return replay(sightings, settings, models=models, fitted=fitted, owner=owner)


def replay_take(
    take: LandmarkTake,
    recogniser: Recogniser,
    settings: Settings,
    models: Path = MODELS,
    fitted: FittedProfile | None = None,
) -> Replay:
    fitted = fitted or FittedProfile()
    recogniser.own_skeleton = fitted.skeleton
    sightings = watch_take(take, recogniser)
    if len(take.hands) == 1:
        return _as_picture(next(sightings)[1], fitted)
    return replay(sightings, settings, models=models, fitted=fitted)


def _as_picture(seen: Scores | None, fitted: FittedProfile) -> Replay:
    scores = fitted.calibrated(seen)
    letter = likeliest_letter(scores.shapes) if scores else ""
    return Replay(letter, [Edit(Action.TYPE, letter)] if letter else [])
