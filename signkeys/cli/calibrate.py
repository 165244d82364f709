"""`signkeys calibrate --from` and `--restore`, and `signkeys export`."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from signkeys.capture.files import is_picture, read_picture, read_video
from signkeys.capture.takes import holds_takes, read_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.scores import LETTERS, Sighting
from signkeys.core.signs import Command
from signkeys.engine.scorer import FrameScorer, watch_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.progress import progress
from signkeys.profiles.active import tell_if_not_chosen
from signkeys.profiles.enrolment import enrol, own_commands
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import Profile
from signkeys.profiles.practised import WHAT_IS_SHARED, export_spellings
from signkeys.profiles.prompted import Prompted
from signkeys.profiles.signer_config import SignerConfig
from signkeys.recognition.recogniser import Recogniser

_MOST_LETTERS, _MOST_FRAMES, _LONGEST_TEXT, _LONGEST_S = 3000, 150_000, 200, 300


class _Labelled(NamedTuple):
    text: str
    signer: str | None
    source: str
    watch: Callable[[], Iterable[Sighting]]


def calibrate_from(file: Path, name: str) -> int:
    """Returns the exit status. A bad file is reported, and the others are still used."""
    profiles, status, takes = Profiles(), 0, []
    profile, recordings = profiles.load_or_new(name), _labelled(file)
    usable = [each for each in recordings if _teaches(each.text)]
    if sum(len(each.text) for each in usable) > _MOST_LETTERS:
        raise SignKeysError(f"{file}: its texts have more than {_MOST_LETTERS:,} letters. A few hundred are enough.")
    if skipped := sorted({each.text[:30] for each in recordings if not _teaches(each.text)}):
        tell(f"Skipped, as neither still letters, words nor a command: {', '.join(map(repr, skipped[:8]))}.")
    if len(signers := {each.signer for each in recordings}) > 1:
        tell(f"{file} names {len(signers)} signers. A profile works best with one person's hand.")
    for each in progress(usable, "Reading"):
        try:
            takes.append(_prompted(each))
        except SignKeysError as error:
            tell(error)
            status = error.status
        if sum(len(take.sightings) for take in takes) > _MOST_FRAMES:
            raise SignKeysError(f"{file}: more than {_MOST_FRAMES:,} frames in all. A few minutes are enough.")
    settings = SignerConfig(profile=profile.name).settings
    result = enrol(profile.learned, takes, settings, own_commands(profile.learned, takes))
    for line in result.warnings():
        tell(line)
    if result.refusal:
        measured = f" {result.accuracy()}" if result.comparison.signs else ""
        raise SignKeysError(f"{file}: not calibrated, and the profile is left as it was. {result.refusal}{measured}")
    profiles.update(profile.name, result.saved_in)
    names = sorted({each.name for shown in result.used.values() for each in shown})
    print(f'Calibrated in the profile "{profile.name}": {" ".join(names)}.')
    print(result.accuracy())
    tell_if_not_chosen(profile.name)
    return status


def restore(name: str) -> int:
    profiles = Profiles()
    profile = profiles.update(profiles.load(name).name, Profile.restored)
    print(f'The profile "{profile.name}" has its previous calibration again. Restoring again undoes that.')
    return 0


def export_practice(name: str | None, file: Path) -> None:
    if not (name := name or SignerConfig().settings.profile):
        raise SignKeysError("No profile is chosen. Name one with --profile.")
    print(export_spellings(Profiles().load(name), file), WHAT_IS_SHARED)


def _labelled(file: Path) -> list[_Labelled]:
    if not holds_takes(file):
        labels, scorer = read_labels(file), FrameScorer()
        return [
            _Labelled(each.text, each.signer, str(each.file), partial(_watch, each.file, scorer)) for each in labels
        ]
    takes, recogniser = read_takes(file), Recogniser()
    if takes[0].text is None:
        raise SignKeysError(f"{file}: it has no array `text`, so nothing says what was signed.")
    return [
        _Labelled(
            " ".join(str(take.text).lower().split()), take.signer, f"Take {at}", partial(watch_take, take, recogniser)
        )
        for at, take in enumerate(takes)
    ]


def _watch(file: Path, scorer: FrameScorer) -> Iterable[Sighting]:
    return [(0.0, scorer.in_picture(read_picture(file)))] if is_picture(file) else scorer.watch(read_video(file))


def _teaches(text: str) -> bool:
    """Digits would be taken for the letters beside them."""
    return len(text) <= _LONGEST_TEXT and not re.search(r"\d", text) and bool(set(text) & set(LETTERS))


def _prompted(recording: _Labelled) -> Prompted:
    sightings = []
    for sighting in recording.watch():
        if sighting[0] > _LONGEST_S:
            raise SignKeysError(f"{recording.source}: longer than {_LONGEST_S // 60} minutes, so it is left out.")
        sightings.append(sighting)
    words = " ".join(re.findall("[a-z]+", recording.text.replace("'", "")))
    name = "wake" if words == "sleep" else words.replace(" ", "-")
    # A word such as "enter" may be spelled, or stand for its command.
    if name in tuple(Command) and not Prompted(words, sightings).spells_it():
        return Prompted(name, sightings, True, recording.source)
    return Prompted(words, sightings, source=recording.source)
