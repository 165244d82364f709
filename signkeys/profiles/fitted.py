"""What the shipped models make of a profile. It is worked out afresh at each start, in well under a second."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from signkeys.core.keys import Key
from signkeys.core.network import read_tables
from signkeys.core.resources import MODELS
from signkeys.core.scores import LETTERS, Scores
from signkeys.core.signs import COMMAND_SIGNS, Command, Phrase, Sign, shape_of
from signkeys.core.streams import USUAL_STREAMS, Stream
from signkeys.decoding.ctc_model import check_reader
from signkeys.profiles.format import EDITING_COMMANDS, CommandChoice, Learned, Profile, SavedText, StoredTake, Word
from signkeys.recognition.calibration import Calibration, Example
from signkeys.recognition.skeleton import SkeletonHead
from signkeys.word_signs.reader import WordSigns
from signkeys.word_signs.take import Take, core
from signkeys.word_signs.video import VideoReader, video_encoder_in
from signkeys.word_signs.vocabulary import Vocabulary

_ON_PURPOSE_S = 0.6


@dataclass(frozen=True)
class FittedProfile:
    calibration: Calibration | None = None
    commands: Mapping[Command, str] = field(default_factory=COMMAND_SIGNS.copy)
    words: WordSigns | None = None
    own_words: tuple[SavedText, ...] = ()
    reader: Path | None = None
    """The folder of the user's own CTC model and spelling detector."""
    skeleton: SkeletonHead | None = None
    """That folder's skeleton head, which they were trained on top of."""

    def calibrated(self, scores: Scores | None) -> Scores | None:
        return self.calibration.applied(scores) if scores and self.calibration else scores


def fit_profile(
    profile: Profile | None,
    starter_signs: bool = False,
    models: Path = MODELS,
    streams: Collection[Stream] = USUAL_STREAMS,
) -> FittedProfile:
    profile, words = profile or Profile(name="nobody"), None
    tag = video_encoder_in(models).tag if profile.words and streams else ""
    own = {meaning(word): takes for word in profile.words if (takes := cores(word, tag))}
    signs = own | {sign: takes for sign, takes in (starter(models) if starter_signs else {}).items() if sign not in own}
    if signs:
        filmed = {name for takes in own.values() for take in takes for name in take.directions}
        video = (
            VideoReader(video_encoder_in(models), usable)
            if (usable := [each for each in streams if each in filmed])
            else None
        )
        words = WordSigns(Vocabulary(list(signs.values()), models), list(signs), video)
    return replace(fit_learned(profile.learned, models), words=words, own_words=profile.own_words)


def with_own_reader(fitted: FittedProfile, learned: Learned, folder: Path) -> FittedProfile:
    """Raises an error unless `signkeys train` wrote the folder. The calibration is fitted to its skeleton head."""
    check_reader(folder)
    calibration = fit_learned(learned, folder).calibration if fitted.calibration else None
    return replace(fitted, calibration=calibration, reader=folder, skeleton=SkeletonHead(folder))


def fit_learned(learned: Learned, models: Path = MODELS) -> FittedProfile:
    choices, showings = learned.commands, learned.showings
    own = [command for command, choice in choices.items() if choice is CommandChoice.OWN and command in showings]
    usable = {command: shape for command, shape in COMMAND_SIGNS.items() if command not in choices or command in own}
    examples = [
        Example(shape_of(name), each.hands, each.held_s >= _ON_PURPOSE_S)
        for name, its in showings.items()
        if name in usable or name in LETTERS
        for each in its
    ]
    calibration = Calibration(examples, models, list(map(shape_of, own))) if examples else None
    return FittedProfile(calibration, usable)


def meaning(word: Word) -> Sign:
    return (EDITING_COMMANDS.get(word.text) or Key(word.text)) if word.command else Phrase(word.text)


def take_of(stored: StoredTake, model: str = "") -> Take:
    take = Take(stored.hands, np.array(stored.body, np.float32)) if stored.body else Take(stored.hands)
    return (
        replace(take, directions=stored.features.directions)
        if stored.features and stored.features.model == model
        else take
    )


def cores(word: Word, model: str = "") -> list[Take]:
    return [take for stored in word.takes if (take := core(take_of(stored, model)))]


def starter(models: Path = MODELS) -> dict[Sign, list[Take]]:
    tables = read_tables(models / "starter.npz")
    return {Phrase(text): [Take(hands) for hands in takes.astype(np.float32)] for text, takes in tables.items()}
