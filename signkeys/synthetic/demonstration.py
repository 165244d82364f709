"""Short films of the model hand making a few signs, for a signer to copy."""

from collections.abc import Sequence

import numpy as np

from signkeys.core.signs import COMMAND_SIGNS, SPACE, Command
from signkeys.decoding.holds import HOLD_S
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.chart import FILM_FRAME_S, WALL_BGR
from signkeys.synthetic.film import HOME_PX, PALM_PX, sign
from signkeys.synthetic.performer import LOWER, Step
from signkeys.synthetic.render import draw_hand
from signkeys.synthetic.style import Style

_UNHURRIED, _PAUSE_S = Style(wpm=9), 0.2
_PALMS_A_SIDE, _ABOVE_HOME_PALMS = 4.0, 0.1


def script_of(signs: Sequence[str]) -> list[Step]:
    """Each is a letter, a command or a space."""
    steps: list[Step] = []
    for each in signs:
        steps += (
            [COMMAND_SIGNS[each], HOLD_S[each]] if isinstance(each, Command) else [LOWER if each == SPACE else each]
        )
    return steps


class Demonstration:
    def __init__(self, hands: np.ndarray, side_px: int, left_handed: bool) -> None:
        """As the signer's own hand looks in the mirrored preview."""
        palms = (hands - HOME_PX) / PALM_PX + (0, _ABOVE_HOME_PALMS, 0)
        self._hands = palms * side_px / _PALMS_A_SIDE + (side_px / 2, side_px / 2, 0)
        self._side_px, self._left_handed = side_px, left_handed

    @classmethod
    def of(cls, signs: Sequence[str], side_px: int, left_handed: bool) -> "Demonstration":
        hands = sign([*script_of(signs), LOWER, _PAUSE_S], _UNHURRIED, Camera(), 1 / FILM_FRAME_S)
        return cls(hands[np.isfinite(hands).all(axis=(1, 2)).argmax() :], side_px, left_handed)

    def __len__(self) -> int:
        return len(self._hands)

    def picture(self, frame: int) -> np.ndarray:
        """In BGR."""
        picture = np.full((self._side_px, self._side_px, 3), WALL_BGR, np.uint8)
        if np.isfinite(hand := self._hands[frame]).all():
            draw_hand(picture, hand)
        return picture if self._left_handed else picture[:, ::-1]
