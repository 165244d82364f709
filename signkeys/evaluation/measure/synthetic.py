"""Measures on the synthetic signer's landmarks. With no pictures, only tier 1's skeleton head scores them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np

from signkeys.capture.files import read_picture
from signkeys.core.keys import Key
from signkeys.core.scores import LETTERS, Scores, Sighting
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S
from signkeys.engine.replay import replay
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.tally import Tally
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import observe, random_camera
from signkeys.synthetic.fidgets import FIDGETS
from signkeys.synthetic.geometry import as_right_hand
from signkeys.synthetic.performer import LOWER, Performer, Step, spell
from signkeys.synthetic.repertoire import Repertoire
from signkeys.synthetic.style import Style, random_style
from signkeys.tracking.tracker import HandTracker

FIDGET = "*"
"""In a text, it stands for any movement that is not spelling."""
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
_NUMBERED = {
    "i have {} kids": (1, 7),
    "see you at {}": (1, 13),
    "we need {} more chairs": (2, 11),
    "back in {} minutes": (5, 46),
    "she is {} years old": (2, 100),
    "we are in room {}": (100, 1000),
    "it costs {} dollars": (10, 500),
    "i was born in {}": (1940, 2015),
    "take bus {} to the station": (1, 100),
    "my number is {}-{}": (200, 1000),
    "it is {}.{} miles away": (1, 10),
    "the party is on {}/{}": (1, 13),
}


def massey_signers(dev: Path) -> list[Repertoire]:
    """Five people who are in no training set."""
    tracker, poses = HandTracker(), dict[str, dict[str, list[np.ndarray]]]()
    for label in read_labels(dev / "stills" / "labels.csv"):
        if label.signer.startswith("massey") and (hand := tracker.in_picture(read_picture(label.file))):
            poses.setdefault(label.signer, {}).setdefault(label.text, []).append(hand.points)
    return [
        Repertoire({text: as_right_hand(np.array(hands)) for text, hands in each.items()}) for each in poses.values()
    ]


def scored(landmarks: np.ndarray, recogniser: Recogniser, fps: float = TICKS_PER_S) -> list[Sighting]:
    """One hand's landmarks (T, 21, 3), with no other to choose from."""
    return [
        (count / fps, Scores(recogniser.score_landmarks(points), points) if np.isfinite(points).all() else None)
        for count, points in enumerate(landmarks)
    ]


@dataclass(frozen=True)
class Performance:
    text: str
    sightings: list[Sighting]
    arrivals: list[tuple[str, float]]
    """Each letter, and when it was formed."""


@dataclass
class Outcome:
    tally: Tally = field(default_factory=Tally)
    enters: int = 0


def plain(phrase: str) -> str:
    return " ".join("".join(each for each in phrase.lower() if each in ascii_lowercase + " ").split())


def as_written(phrase: str) -> str:
    """As `plain`, but with its apostrophes."""
    return " ".join("'".join(map(plain, word.split("'"))).strip("'") for word in phrase.split() if plain(word))


def names_in(dev: Path) -> list[str]:
    return (dev.parent / "train" / "text" / "names.txt").read_text("utf-8").split()


def phrases_in(dev: Path) -> list[str]:
    return (dev / "phrases.txt").read_text("utf-8").splitlines()


def with_numbers(phrases: Sequence[str]) -> list[str]:
    """Those that have a number written out, with its digits instead, and some of our own with random ones."""
    rng, digits = np.random.default_rng(0), {word: str(at) for at, word in enumerate(_NUMBER_WORDS.split(), 2)}
    theirs = [each.split() for each in phrases if digits.keys() & each.split()]
    own = [text.format(*rng.integers(*span, size=2)) for text, span in _NUMBERED.items() for _ in range(4)]
    return [" ".join(digits.get(word, word) for word in words) for words in theirs] + own


def digits_in(performances: Sequence[Performance], settings: Settings, models: Path) -> str:
    tally = read(performances, settings, models).tally
    return f"{tally.digits}, CER {tally.summary}"


def random_strings(count: int, rng: np.random.Generator) -> list[str]:
    return [" ".join("".join(rng.choice(list(ascii_lowercase), 6)) for _ in range(3)) for _ in range(count)]


def perform(
    texts: Sequence[str],
    signers: Sequence[Repertoire],
    wpm: float,
    recogniser: Recogniser,
    tremor: bool = False,
    runs_on: bool = False,
    **own: Any,
) -> Iterator[Performance]:
    """Each text by the next signer, in a random style, with either hand and a camera of random quality. They are
    strangers already, so they get no accent. Any other arguments are their styles' `own`."""
    for number, text in enumerate(texts):
        rng = np.random.default_rng((number, round(wpm)))
        style, camera = replace(random_style(rng, wpm, runs_on), accent=0, **own), random_camera(rng)
        script = [str(rng.choice(FIDGETS)) if each == FIDGET else each for each in spell(text.replace("'", ""))]
        if tremor:  # Somebody who uses steady mode holds each shape until it types.
            style = Style(wpm, unevenness=0.3, gaps=style.gaps, longest_move_s=style.longest_move_s)
            camera, script = replace(camera, tremor_hz=rng.uniform(3, 8)), motionless(text)
        performer = Performer(signers[number % len(signers)], style, rng)
        performer.perform([*script, LOWER])
        times_s = np.arange(0, performer.timeline.now_s, TICK_S)
        landmarks = observe(performer.timeline, times_s, style.floor_palms, camera, rng)
        arrivals = [(span.name, span.arrive_s) for span in performer.spans if span.name in LETTERS and not span.prelude]
        yield Performance(" ".join(text.replace(FIDGET, " ").split()), scored(landmarks, recogniser), arrivals)


def motionless(text: str) -> list[Step]:
    """The script that needs no movement: J, Z and doubles go through the keys sign."""
    script: list[Step] = []
    for before, letter in zip(" " + text, text, strict=False):
        through_keys = "r" if letter == before else {"j": "i", "z": "x"}.get(letter)
        script += ["claw", through_keys] if through_keys else [letter, 1.0] if letter == " " else [letter]
    return script


def read(performances: Sequence[Performance], settings: Settings, models: Path) -> Outcome:
    outcome = Outcome()
    for performance in performances:
        result = replay(performance.sightings, settings, models=models)
        outcome.tally.add(performance.text, result.text.replace("'", ""))
        outcome.enters += sum(edit.text == Key.ENTER for edit in result.edits)
    return outcome
