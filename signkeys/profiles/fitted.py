"""What the shipped models make of a profile. It is worked out afresh at each start, in well under a second."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from signkeys.core.network import read_tables
from signkeys.core.resources import MODELS
from signkeys.core.scores import Scores
from signkeys.core.signs import COMMAND_SIGNS, Command, Phrase, Sign, shape_of
from signkeys.decoding.word_signs import WordSigns
from signkeys.profiles.format import EDITING_COMMANDS, CommandChoice, Profile, StoredTake, Word
from signkeys.recognition.calibration import Calibration
from signkeys.recognition.words.take import Take, core
from signkeys.recognition.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class FittedProfile:
    calibration: Calibration | None = None
    commands: Mapping[Command, str] = field(default_factory=COMMAND_SIGNS.copy)
    words: WordSigns | None = None

    def calibrated(self, scores: Scores | None) -> Scores | None:
        return self.calibration.applied(scores) if scores and self.calibration else scores


def fit_profile(profile: Profile | None, starter_signs: bool = False, models: Path = MODELS) -> FittedProfile:
    profile = profile or Profile(name="nobody")
    usable = {
        command: shape
        for command, shape in COMMAND_SIGNS.items()
        if command not in profile.commands
        or (profile.commands[command] is CommandChoice.OWN and command in profile.samples)
    }
    own = {meaning(word): takes for word in profile.words if (takes := cores(word))}
    signs = own | {sign: takes for sign, takes in (starter(models) if starter_signs else {}).items() if sign not in own}
    words = WordSigns(Vocabulary(list(signs.values()), models), list(signs)) if signs else None
    return FittedProfile(calibration(profile, models), usable, words)


def calibration(profile: Profile, models: Path = MODELS) -> Calibration | None:
    off = {command.value for command, choice in profile.commands.items() if choice is CommandChoice.OFF}
    samples = {shape_of(name): hands for name, hands in profile.samples.items() if name not in off}
    own = [COMMAND_SIGNS[command] for command, choice in profile.commands.items() if choice is CommandChoice.OWN]
    return Calibration(samples, models, own) if samples else None


def meaning(word: Word) -> Sign:
    return EDITING_COMMANDS[word.text] if word.command else Phrase(word.text)


def take_of(stored: StoredTake) -> Take:
    return Take(stored.hands, np.array(stored.body, np.float32)) if stored.body else Take(stored.hands)


def cores(word: Word) -> list[Take]:
    return [take for stored in word.takes if (take := core(take_of(stored)))]


def starter(models: Path = MODELS) -> dict[Sign, list[Take]]:
    tables = read_tables(models / "starter.npz")
    return {Phrase(text): [Take(hands) for hands in takes.astype(np.float32)] for text, takes in tables.items()}
