"""The handshapes that one synthetic signer has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from signkeys.synthetic.handshapes import HANDSHAPES, pose


@dataclass(frozen=True)
class Repertoire:
    poses: Mapping[str, np.ndarray] = field(default_factory=dict)
    """Normalised right hands (N, 21, 3) by handshape. The model hand supplies any that is missing."""

    def pose(self, shape: str, rng: np.random.Generator) -> np.ndarray:
        if shape not in self.poses:
            return pose(HANDSHAPES[shape])
        return self.poses[shape][rng.integers(len(self.poses[shape]))]
