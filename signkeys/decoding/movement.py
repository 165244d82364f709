"""Measures how the hands move, tick by tick. Lengths are in palms, and a place is x + iy, with y down."""

import math
from collections import deque
from dataclasses import dataclass

from signkeys.core.hand import TIPS, WRIST, palm_centre, palm_size
from signkeys.core.scores import Scores
from signkeys.decoding.ticks import TICK_S, TICKS_PER_S

_REACHES = tuple(zip(TIPS, (17, WRIST, WRIST, WRIST, WRIST), strict=True))  # The thumb's is from the far knuckle.
_FORGOTTEN_S = 0.3  # A hand that was unseen for longer is not joined up with where it was.
_NEW_POSE_PALMS = 0.3
_SIZE_FOLLOWS = 0.2  # Of the way to each new reading: the palm's size jitters more than its place.
_STIR_PALMS, _STIR_FADES_S, _ANOTHER_HAND_PALMS = 0.7, 1.0, 1.5
_RESTING_BELOW_PALMS = 2.5  # The other hand counts less and less over the last palm of this.


@dataclass(frozen=True, slots=True)
class Path:
    place: complex = 0j
    """Only the difference between two ticks' places means anything."""
    velocity: complex = 0j
    """In palms a second."""


@dataclass(frozen=True, slots=True)
class Motion:
    palm: Path = Path()
    index_tip: Path = Path()
    little_tip: Path = Path()
    pose: tuple[complex, ...] = ()
    """The five fingertips, from the palm. Empty while the hand is unseen."""
    reach: tuple[float, ...] = ()
    """How far the thumb and each finger are stretched out, however the hand is turned."""
    finger_speed: float = 0.0
    still_s: float = 0.0
    """Since the pose last changed."""
    ticks_in_view: int = 0
    unseen_s: float = 0.0
    other_hand: float = 0.0
    """0..1: how much the other hand is raised and at work."""

    @property
    def measured(self) -> bool:
        """The hand is in view, and has been for long enough to tell its speed."""
        return bool(self.pose) and self.ticks_in_view > 2


class Movement:
    def __init__(self) -> None:
        self._last = Motion()
        self._other_px, self._other_stir = complex(math.inf), 0.0
        self._left_px = complex(math.inf)
        """Where the hand that was followed last was, if it is not this one."""
        self._forget()

    def measure(self, scores: Scores | None) -> Motion:
        self._other_stir *= math.exp(-TICK_S / _STIR_FADES_S)
        self._last = self._seen(scores) if scores else self._unseen()
        return self._last

    def _forget(self) -> None:
        self._places_px: tuple[complex, ...] = ()
        self._steps = [deque([0j] * 3, 3) for _ in range(3)]
        self._poses: deque[tuple[complex, ...]] = deque(maxlen=3)
        self._settled_pose: tuple[complex, ...] = ()
        self._size_px, self._still_s, self._ticks_in_view = 0.0, 0.0, 0

    def _unseen(self) -> Motion:
        last = self._last
        if self._ticks_in_view and last.unseen_s + TICK_S > _FORGOTTEN_S:
            self._forget()
        palm, index_tip, little_tip = (Path(path.place) for path in (last.palm, last.index_tip, last.little_tip))
        return Motion(palm, index_tip, little_tip, ticks_in_view=self._ticks_in_view, unseen_s=last.unseen_s + TICK_S)

    def _seen(self, scores: Scores) -> Motion:
        points, size_px = scores.points.tolist(), float(palm_size(scores.points))
        centre_px = complex(*palm_centre(scores.points)[:2])
        self._ticks_in_view += 1
        self._size_px += (size_px - self._size_px) * (_SIZE_FOLLOWS if self._size_px else 1)
        tips_px = [complex(*points[tip][:2]) for tip in TIPS]
        palm, index_tip, little_tip = self._paths((centre_px, tips_px[1], tips_px[4]))
        pose = tuple((tip_px - centre_px) / size_px for tip_px in tips_px)
        reach = tuple(math.dist(points[tip], points[base]) / size_px for tip, base in _REACHES)
        self._poses.append(pose)
        # As if two fingers had done all the moving, as is usual between letters.
        moved = math.sqrt(sum(abs(now - then) ** 2 for now, then in zip(pose, self._poses[0], strict=True)) / 2)
        self._still_s += TICK_S
        if not self._settled_pose or furthest(pose, self._settled_pose) > _NEW_POSE_PALMS:
            self._settled_pose, self._still_s = pose, 0.0
        return Motion(
            palm,
            index_tip,
            little_tip,
            pose,
            reach,
            moved / (2 * TICK_S),
            self._still_s,
            self._ticks_in_view,
            other_hand=0.0 if scores.other is None else self._other_hand(complex(*palm_centre(scores.other)[:2])),
        )

    def _paths(self, places_px: tuple[complex, ...]) -> list[Path]:
        """A median of three steps, so that a jump where the tracker slipped or frames were lost is no movement."""
        last, paths = self._last, []
        before_px, self._places_px = self._places_px or places_px, places_px
        if abs(places_px[0] - before_px[0]) > _ANOTHER_HAND_PALMS * self._size_px:
            self._left_px = before_px[0]
        scale = self._size_px * (1 + last.unseen_s * TICKS_PER_S)
        for steps, path, now, then in zip(
            self._steps, (last.palm, last.index_tip, last.little_tip), places_px, before_px, strict=True
        ):
            steps.append((now - then) / scale)
            step = complex(sorted([each.real for each in steps])[1], sorted([each.imag for each in steps])[1])
            paths.append(Path(path.place + step, step * TICKS_PER_S))
        return paths

    def _other_hand(self, centre_px: complex) -> float:
        """One that rests, however high, stops counting: people spell with their chin on the other hand."""
        if abs(centre_px - self._other_px) > (stir_px := _STIR_PALMS * self._size_px):
            # A resting hand is the one followed until the speller comes up, and has not arrived with it.
            self._other_px, self._other_stir = centre_px, float(abs(centre_px - self._left_px) > stir_px)
        below_palms = (centre_px - self._places_px[0]).imag / self._size_px
        return self._other_stir * min(max(_RESTING_BELOW_PALMS - below_palms, 0), 1)


def furthest(these: tuple[complex, ...], those: tuple[complex, ...]) -> float:
    """The largest difference between two poses, or two reaches."""
    return max(abs(this - that) for this, that in zip(these, those, strict=True))
