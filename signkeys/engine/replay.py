"""What a recording would type, with no keystroke sent."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from signkeys.capture.files import is_picture, read_picture, read_video
from signkeys.capture.takes import LandmarkTake
from signkeys.decoding.events import Action, Event
from signkeys.decoding.signs import likeliest_letter
from signkeys.engine.engine import Engine, State
from signkeys.engine.personal import Personal
from signkeys.engine.sight import Sight, Sighting, watch_take
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.recognition.scores import Scores
from signkeys.resources import MODELS
from signkeys.settings.model import Settings


@dataclass(frozen=True)
class Replay:
    text: str
    """What an empty field would hold afterwards."""
    events: list[Event]


def replay(
    sightings: Iterable[Sighting],
    settings: Settings,
    state: State = State.TYPING,
    models: Path = MODELS,
    personal: Personal | None = None,
) -> Replay:
    field = Transcript()
    engine = Engine(field, settings, state, models, personal)
    events = [event for sighting in sightings for event in engine.step(*sighting)]
    events += engine.finish()
    return Replay(field.text, events)


def replay_file(
    path: Path, sight: Sight, settings: Settings, models: Path = MODELS, personal: Personal | None = None
) -> Replay:
    personal = personal or Personal()
    if is_picture(path):
        return _as_picture(sight.in_picture(read_picture(path)), personal)
    sightings = sight.watch(read_video(path), for_words=personal.vocabulary is not None)
    return replay(sightings, settings, models=models, personal=personal)


def replay_take(
    take: LandmarkTake,
    recogniser: Recogniser,
    settings: Settings,
    models: Path = MODELS,
    personal: Personal | None = None,
) -> Replay:
    sightings = watch_take(take, recogniser)
    if len(take.hands) == 1:
        return _as_picture(next(sightings)[1], personal or Personal())
    return replay(sightings, settings, models=models, personal=personal)


def _as_picture(seen: Scores | None, personal: Personal) -> Replay:
    scores = personal.calibrated(seen)
    letter = likeliest_letter(scores.shapes) if scores else ""
    return Replay(letter, [Event(0.0, Action.TYPE, letter)] if letter else [])
