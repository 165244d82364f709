"""Finds what is harmful in a calibration, with no new recording."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX, LETTERS
from signkeys.core.signs import NAMED, Command, title
from signkeys.decoding.holds import CLEAR
from signkeys.profiles.fitted import FittedProfile
from signkeys.profiles.format import Learned
from signkeys.profiles.prompted import Shown
from signkeys.profiles.vetting import doubts, plainly_another
from signkeys.recognition.likeness import likeness_in
from signkeys.recognition.skeleton import SkeletonHead

VITAL = (Command.WAKE, Command.BACKSPACE)
_MOST_MISREAD, _FEWEST_NAMES, _MOST_DOUBTED = 0.5, 8, 1 / 3
_ALIKE = 0.45
_STILL_WORKS = 0.7  # Of the typical hands that gave the command before.


def shown_in(learned: Learned, models: Path) -> list[Shown]:
    head = SkeletonHead(models)
    return [Shown(name, each, head(each.hands)) for name, its in learned.showings.items() for each in its]


def out_of_step(shown: Sequence[Shown]) -> bool:
    """Nobody has a form of their own for most letters."""
    misread = [bool(plainly_another(each.name, each.shapes)) for each in shown]
    return len({each.name for each in shown}) >= _FEWEST_NAMES and float(np.mean(misread)) > _MOST_MISREAD


def alike_in(shown: Sequence[Shown], models: Path) -> list[tuple[str, str]]:
    """Pairs that neither the networks nor their distance tell apart."""
    by_name = {name: [each for each in shown if each.name == name] for name in sorted({each.name for each in shown})}
    hands = {name: np.array([each.middle for each in its]) for name, its in by_name.items()}
    read = {
        name: NAMED.likeliest(np.vstack([each.shapes for each in its]).mean(axis=0)) for name, its in by_name.items()
    }
    mixed_up = ((one, other) for one, other in combinations(by_name, 2) if read[one] == read[other])
    return [pair for pair in mixed_up if np.median(likeness_in(models).apart(*map(hands.__getitem__, pair))) < _ALIKE]


def harm_in(learned: Learned, fitted: FittedProfile, models: Path = MODELS) -> str:
    """As a sentence, or nothing."""
    if not (calibration := fitted.calibration):
        return ""
    shown, head, typical = shown_in(learned, models), SkeletonHead(models), likeness_in(models).typical
    doubted = np.mean([each is not None for each in doubts(shown, learned.commands, models)])
    if out_of_step(shown) or doubted > _MOST_DOUBTED:
        return "Many of its handshapes are recorded under the wrong names."
    names = np.array([each.name for each in shown])
    before = np.array([each.shapes.mean(axis=0) for each in shown])
    after = np.array([calibration.rescored(each.showing.hands, each.shapes).mean(axis=0) for each in shown])
    for command, shape in fitted.commands.items():
        at, own_form, its = INDEX[shape], command in learned.commands, names == command
        gave, gives = (before[:, at] > CLEAR) & (not own_form), after[:, at] > CLEAR
        works = gives[its].sum() >= (its.sum() / 2 if own_form else gave[its].sum())
        if not own_form:
            usual = head(typical[at])
            kept = calibration.rescored(typical[at], usual)
            works &= (kept[:, at] > CLEAR).sum() >= _STILL_WORKS * (usual[:, at] > CLEAR).sum()
        if command in VITAL and not works:
            return f"The sign for {title(command).lower()} does not work with it."
        if letters := list(names[gives & ~gave & np.isin(names, LETTERS)]):
            return f"With it, the letter {title(letters[0])} gives the command {title(command).lower()}."
    return ""
