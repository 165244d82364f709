"""What is wrong with the field, and with the view once that has lasted long enough not to flicker."""

import numpy as np

from signkeys.core.frame import Frame
from signkeys.core.hand import palm_size
from signkeys.core.scores import Scores

TOO_DARK = "Too dark. Turn on a light in front of you."
CUT_OFF = "Your hand is cut off. Move it toward the middle."
NO_ANSWER = "The application does not answer. What you sign waits for it."
UNREAD = "This application cannot be read, so each word waits here until it is whole. Starting it again may mend that."
_DARK_LEVEL = 28  # Of 255, for the picture's brighter parts. The tracker copes down to about here.
_OUTSIDE_PALMS = 0.1
_LASTS_S = 0.5


def unread_browser(name: str) -> str:
    return (
        f"{name} cannot be read, so a password in it is not hidden. Close all its windows, and start it again while "
        "SignKeys is running."
    )


def too_dark(picture: np.ndarray) -> bool:
    step = max(1, len(picture) // 24)
    levels = np.sort(picture[::step, ::step].max(axis=2), axis=None)
    return bool(levels[int(0.9 * levels.size)] < _DARK_LEVEL)


class ViewHints:
    def __init__(self) -> None:
        self.hint = self._seen = ""
        self._since_s = 0.0

    def see(self, frame: Frame, scores: Scores | None) -> None:
        if scores:
            xy, slack = scores.points[1:, :2], _OUTSIDE_PALMS * palm_size(scores.points)
            seen = CUT_OFF if (xy < -slack).any() or (xy > np.add(frame.picture.shape[1::-1], slack)).any() else ""
        else:
            seen = TOO_DARK if too_dark(frame.picture) else ""
        if seen != self._seen or frame.time_s < self._since_s:
            self._seen, self._since_s = seen, frame.time_s
        if frame.time_s - self._since_s >= _LASTS_S:
            self.hint = seen
