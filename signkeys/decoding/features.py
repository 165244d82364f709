"""What the CTC model and the spelling detector see of a tick.

They get tier 1's scores, speeds and a few measures of the pose, and not the landmarks: from those a network learns the
generator that it was trained on. Calibration acts on the scores, so it reaches both.
"""

import numpy as np

from signkeys.core.hand import NO_HAND, TIPS, palm_centre, palm_size
from signkeys.core.scores import INDEX, OTHER, SHAPES, TURNED_I, Scores
from signkeys.core.signs import SPELLING
from signkeys.decoding.ticks import TICKS_PER_S

GONE_TICKS = 21
"""A hand that is unseen for this long has been lowered. Until then the tracker may only have lost it."""

_JOINTS = np.eye(21, dtype=np.float32)
# Fingertips from the wrist, fingers from the thumb, and fingertips from their neighbours.
_SPANS = _JOINTS[[*TIPS, 8, 12, 16, 20, 6, 10, 14, 8, 12, 16]] - _JOINTS[[0] * 5 + [4] * 7 + [12, 16, 20]]
_USUAL_PALMS = np.repeat([1.3, 0.7, 0.3], [5, 7, 3]).astype(np.float32)
# The way that the palm points, the line of its knuckles, and the way that the first finger points.
_DIRECTIONS = _JOINTS[[9, 5, 8]] - _JOINTS[[0, 17, 5]]
_CENTRE = palm_centre(_JOINTS)
_PLACES = np.vstack([_CENTRE, _JOINTS[[8, 20]], _JOINTS[TIPS] - _CENTRE])
_VECTORS = np.vstack([_SPANS, _DIRECTIONS, _PLACES])

_LETTERS = SPELLING.chances(np.eye(len(SHAPES), dtype=np.float32))[:, [each.isalpha() for each in SPELLING.symbols]]
_SPELLED = np.column_stack([_LETTERS, np.eye(len(SHAPES), dtype=np.float32)[:, [INDEX[each] for each in "3578"]]])
_KINDS = np.array([(shape == OTHER, shape in ("i", TURNED_I)) for shape in SHAPES], np.float32)

# The columns: scores, measures of the pose, speeds, whether the hand is seen and gone, the other hand, and a summary.
SCORES, MEASURES = slice(0, len(SHAPES)), slice(len(SHAPES), len(SHAPES) + 21)
SEEN, GONE = MEASURES.stop + 17, MEASURES.stop + 18
SPEEDS, FINGERTIP_SPEEDS = slice(MEASURES.stop, SEEN), slice(MEASURES.stop + 6, MEASURES.stop + 11)
FOR_THE_READER = slice(0, GONE + 1)
OTHER_HAND = slice(GONE + 1, GONE + 5)
"""Whether it is seen, and the arcsinh of how far it is to the side and below, and of its speed."""
SUMMARY = slice(GONE + 5, GONE + 10)
"""Which letter or digit is the likeliest, and then the chances of the second likeliest, of that one, of no shape at
all, and of the I that draws a J."""
MOVEMENT = MEASURES.start + np.r_[21:23, 37, 15:21, 0:5, 12:15]
"""The palm's velocity across, down and nearer, the three directions, and the fingers' reach and spread."""
_COLUMNS = SUMMARY.stop


def features(shapes: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """(ticks, columns) of a recording, from its scores (ticks, SHAPES) and both hands (ticks, 2, 21, 3)."""
    ticks, seen = np.arange(len(hands)), np.isfinite(hands[:, 0, 0, 0])
    last_seen = np.maximum.accumulate(np.where(seen, ticks, -GONE_TICKS - 1))
    gone = ticks - last_seen >= GONE_TICKS
    before = np.where(np.append(True, gone[:-1]), ticks, np.roll(last_seen, 1))
    rows = np.zeros((len(hands), _COLUMNS), np.float32)
    rows[seen] = _of_a_hand(shapes[seen], hands[np.column_stack([before, ticks])[seen]])
    rows[:, GONE] = gone
    return rows


def compressed(chances: np.ndarray) -> np.ndarray:
    """Tier 1's probabilities as the `SCORES` columns have them."""
    return np.log(chances + 0.01) / 2 + 2


def chances_of(scores: np.ndarray) -> np.ndarray:
    """Undoes `compressed`."""
    return np.exp(2 * (scores - 2)) - 0.01


class FeatureStream:
    """Gives the rows of `features` tick by tick."""

    def __init__(self) -> None:
        self.unseen_ticks = GONE_TICKS
        self._before = np.array([NO_HAND, NO_HAND])

    @property
    def gone(self) -> bool:
        """The hand has been out of view for too long to be merely lost."""
        return self.unseen_ticks >= GONE_TICKS

    def next(self, scores: Scores | None) -> np.ndarray:
        if scores is None:
            self.unseen_ticks += 1
            row = np.zeros(_COLUMNS, np.float32)
            row[GONE] = self.gone
            return row
        hands = scores.hands
        before = hands if self.gone else self._before
        self._before, self.unseen_ticks = hands, 0
        return _of_a_hand(scores.shapes[None], np.array([[before, hands]]))[0]


def _of_a_hand(shapes: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """`hands` are (ticks, 2, 2, 21, 3): when the hand was last seen and now, and each time itself and the other."""
    own, rows = hands[:, :, 0], np.zeros((len(hands), _COLUMNS), np.float32)
    sizes, vectors = palm_size(own), _VECTORS @ own
    in_palms = vectors / sizes[..., None, None]
    spans = np.sqrt(np.square(in_palms[:, :, :15]).sum(axis=-1))
    steps = (vectors[:, 1, 18:21, :2] - vectors[:, 0, 18:21, :2]).reshape(-1, 6) / sizes[:, 1:]
    tip_steps = in_palms[:, 1, 21:] - in_palms[:, 0, 21:]
    changes = (
        steps,
        np.hypot(tip_steps[..., 0], tip_steps[..., 1]),
        spans[:, 1, :5] - spans[:, 0, :5],
        sizes[:, 1:] / sizes[:, :1] - 1,
    )
    rows[:, SCORES] = compressed(shapes)
    rows[:, MEASURES] = 2 * np.concatenate((spans[:, 1] - _USUAL_PALMS, in_palms[:, 1, 15:18, :2].reshape(-1, 6)), 1)
    rows[:, SPEEDS] = np.arcsinh(np.concatenate(changes, axis=1) * (TICKS_PER_S / 2))
    rows[:, SEEN] = 1
    spelled = shapes @ _SPELLED
    rows[:, SUMMARY] = np.column_stack([spelled.argmax(axis=1), np.sort(spelled)[:, -2:], shapes @ _KINDS])
    if (paired := np.isfinite(hands[:, 1, 1, 0, 0])).any():
        other = palm_centre(hands[:, :, 1])[..., :2]
        apart, step = (other[:, 1] - vectors[:, 1, 18, :2]) / sizes[:, 1:], (other[:, 1] - other[:, 0]) / sizes[:, 1:]
        measures = paired, np.abs(apart[:, 0]), apart[:, 1], np.hypot(*step.T) * (TICKS_PER_S / 2)
        rows[:, OTHER_HAND] = np.nan_to_num(np.arcsinh(np.column_stack(measures)))
    return rows
