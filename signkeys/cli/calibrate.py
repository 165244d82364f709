"""`signkeys calibrate --from`."""

from collections import defaultdict
from pathlib import Path

from signkeys.capture.files import is_picture, read_picture, read_video
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.scores import Scores
from signkeys.core.signs import Command
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.progress import progress
from signkeys.profiles.active import tell_if_not_chosen
from signkeys.profiles.enrolment import enrol, held_frames, is_standard
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import CALIBRATED, CommandChoice


def calibrate_from(table: Path, name: str) -> int:
    """Returns the exit status. A bad file is reported, and the others are still used."""
    profiles = Profiles()
    profile, labels, scorer, status = profiles.load_or_new(name), read_labels(table), FrameScorer(), 0
    named = [(label, label.text.replace(" ", "-").replace("sleep", "wake")) for label in labels]
    if skipped := sorted({text for _, text in named if text not in CALIBRATED}):
        tell(f"Skipped, as neither a still letter nor a command: {', '.join(map(repr, skipped[:8]))}.")
    if len(signers := {label.signer for label in labels}) > 1:
        tell(f"{table} names {len(signers)} signers. A profile works best with one person's hand.")
    takes: dict[str, list[list[Scores]]] = defaultdict(list)
    for label, text in progress([pair for pair in named if pair[1] in CALIBRATED], "Reading"):
        try:
            frames = _frames_of(label.file, scorer)
        except SignKeysError as error:
            tell(error)
            status = error.status
            continue
        if frames:
            takes[text].append(held_frames(frames))
        else:
            tell(f"{label.file}: no hand was found, so it is left out.")
    if not takes:
        raise SignKeysError(f"{table}: no still letter or command could be read, so the profile is left as it was.")
    recorded = {command: is_standard(command, takes[command]) for command in Command if command in takes}
    choices = {command: choice for command, choice in profile.commands.items() if command not in recorded}
    result = enrol(
        profile.changed(commands=choices | {each: CommandChoice.OWN for each in recorded if not recorded[each]}), takes
    )
    profiles.save(result.saved_over(profile))
    for line in result.warnings():
        tell(line)
    print(f'Calibrated in the profile "{profile.name}": {" ".join(sorted(takes.keys() - result.refused.keys()))}.')
    print(result.accuracy())
    tell_if_not_chosen(profile.name)
    return status


def _frames_of(file: Path, scorer: FrameScorer) -> list[Scores]:
    if is_picture(file):
        return list(filter(None, [scorer.in_picture(read_picture(file))]))
    return [scores for _, scores in scorer.watch(read_video(file)) if scores]
