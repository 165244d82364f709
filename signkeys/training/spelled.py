"""Poses from recordings of running spelling, such as signers export from their practice."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.errors import SignKeysError
from signkeys.core.resources import MODELS
from signkeys.engine.scorer import watch_take
from signkeys.profiles.enrolment import vetted
from signkeys.profiles.format import Learned
from signkeys.profiles.prompted import Prompted
from signkeys.recognition.recogniser import Recogniser
from signkeys.synthetic.geometry import as_right_hand
from signkeys.training.poses import Poses


def spelled_poses(files: Sequence[Path]) -> list[Poses]:
    """The shipped models find the letters, and leave out what calibration would. A file stands for one signer."""
    recogniser, poses = Recogniser(), []
    for number, file in enumerate(files):
        takes = [
            Prompted(str(each.text or "").lower(), list(watch_take(each, recogniser))) for each in read_takes(file)
        ]
        if not (shown := [each for its in vetted(Learned(), takes, {}, MODELS)[0].values() for each in its]):
            raise SignKeysError(f"{file}: none of its takes spells its `text`.")
        poses += [
            Poses.of(as_right_hand(np.array(each.showing.hands)), each.name, f"spelled {number}") for each in shown
        ]
    return poses
