"""The two tiers."""

from pathlib import Path

import numpy as np

from signkeys.core.hand import Hand
from signkeys.core.network import Network, softmax
from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX, LETTERS, SHAPES, SPECIALIST_SETS, Scores
from signkeys.recognition.outline import specialist_pixels
from signkeys.recognition.skeleton import SkeletonHead, skeleton_features

# The appearance head has seen five people and cannot see how the hand is turned, so it only nudges.
_APPEARANCE_WEIGHT = 0.25
_SPECIALIST_WEIGHT = 0.8  # With more, the specialists overrule tier 1 on fluent forms.
# Multiplying the votes of networks that share their mistakes overstates the odds. This takes that back.
_SHARED_EVIDENCE = 0.55


class Recogniser:
    def __init__(self, models: Path = MODELS, second_tier: bool = True) -> None:
        self._skeleton = SkeletonHead(models)
        self.own_skeleton: SkeletonHead | None = None
        """One that the user has trained, which then scores in place of that in `models`."""
        self._appearance = Network(models / "appearance.onnx")
        self._specialists = {
            letters: Network(models / f"specialist-{letters}.onnx")
            for letters in (SPECIALIST_SETS if second_tier else ())
        }

    def score_landmarks(self, points: np.ndarray) -> np.ndarray:
        """For where there is no picture for the other networks to look at."""
        return (self.own_skeleton or self._skeleton)(points)

    def score(self, hand: Hand) -> Scores:
        shapes = self.score_landmarks(hand.points)
        _redecide(shapes, list(range(len(LETTERS))), _APPEARANCE_WEIGHT * self._appearance(hand.pooled)[0], 1.0)
        answer = SHAPES[shapes.argmax()]
        for letters, specialist in self._specialists.items():
            if answer in tuple(letters):
                logits = specialist(specialist_pixels(hand.crop), hand.feature_map, skeleton_features(hand.points))[0]
                _redecide(
                    shapes,
                    [INDEX[letter] for letter in letters],
                    _SPECIALIST_WEIGHT * logits,
                    _SHARED_EVIDENCE,
                )
        return Scores(shapes, hand.points)


def _redecide(shapes: np.ndarray, among: list[int], logits: np.ndarray, trust: float) -> None:
    """Share out afresh the probability that these shapes have together."""
    shapes[among] = shapes[among].sum() * softmax(trust * (np.log(shapes[among] + 1e-9) + logits))
