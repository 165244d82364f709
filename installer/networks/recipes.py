"""What SignKeys takes from each of Google's networks."""

from dataclasses import dataclass
from pathlib import Path

from installer.networks.google import BODY, LANDMARKS, PALMS


@dataclass(frozen=True)
class Recipe:
    name: str
    source: str
    outputs: list[int]
    """Tensors, by their numbers in Google's file."""
    black: float
    """What the network takes for a byte of 0. For 255 it takes 1."""

    @property
    def ranges(self) -> Path:
        """One that has this file becomes 8-bit."""
        return Path(__file__).with_name(f"{self.name}-ranges.npz")


# The points and the presence, and two inner tensors for our heads. Handedness is too often wrong to use.
HAND = Recipe("landmarks", LANDMARKS, [165, 164, 160, 142], 0)
POSE = Recipe("body", BODY, [441, 429], -1)
PALM = Recipe("palms", PALMS, [279, 276], 0)
