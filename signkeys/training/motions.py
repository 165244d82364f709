"""Hands from recorded movement: word signs and idle hands, which are mostly no letter, and the strokes of J."""

from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.hand import PINKY_TIP, WRIST, normalised
from signkeys.synthetic.geometry import as_right_hand
from signkeys.tracking.recorded import follow_recorded


def word_hands(data: Path) -> np.ndarray:
    """(N, 21, 3) the leading hand, in every frame of the word signs that has one."""
    takes = (take for file in sorted((data / "words").glob("*.npz")) for take in read_takes(file))
    return np.array([lead.points for take in takes for lead, _ in follow_recorded(take.hands, take.fps) if lead])


def recorded_js(data: Path) -> list[np.ndarray]:
    """The takes of J that begin with an upright I, as normalised right hands (frames, 21, 3)."""
    takes = (take for file in sorted((data / "takes").glob("*.npz")) for take in read_takes(file) if take.text == "j")
    # A take's first frame is often left over from the take before.
    strokes = (normalised(take.hands[1:, 0]) for take in takes if np.isfinite(take.hands[1:, 0]).all())
    return [
        stroke if np.allclose(as_right_hand(stroke[:1]), stroke[:1], atol=1e-4) else stroke * (-1, 1, 1)
        for stroke in strokes
        if stroke[0, WRIST, 1] - stroke[0, PINKY_TIP, 1] >= 1
    ]
