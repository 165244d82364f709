"""`signkeys teach --from`."""

from pathlib import Path

from signkeys.capture.files import read_video
from signkeys.core.errors import SignKeysError, tell
from signkeys.engine.scorer import FrameScorer
from signkeys.profiles.active import tell_if_not_chosen
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import FEWEST_TAKES, MOST_TAKES
from signkeys.profiles.teaching import NoTakeError, taught_take, teach
from signkeys.settings.model import refusing


def teach_from(clips: list[Path], text: str, command: bool, name: str) -> None:
    profiles, scorer, takes = Profiles(), FrameScorer(), []
    profiles.load_or_new(name)
    if not FEWEST_TAKES <= len(clips) <= MOST_TAKES:
        raise SignKeysError(f"A sign is taught with {FEWEST_TAKES} to {MOST_TAKES} clips, not {len(clips)}.")
    for clip in clips:
        try:
            takes.append(taught_take(scorer.watch(read_video(clip), for_words=True)))
        except NoTakeError as error:
            raise SignKeysError(f"{clip}: {error} The profile is left as it was.") from None
    with refusing():
        profile, warnings = teach(profiles.load_or_new(name), text, command, takes)
    profiles.save(profile)
    for warning in warnings:
        tell(warning)
    print(f'Taught "{profile.words[-1].title}" in the profile "{profile.name}".')
    tell_if_not_chosen(profile.name)
