"""Runs Google's networks, as the build has written them."""

import cv2
import numpy as np

from signkeys.core.network import Network
from signkeys.core.resources import GOOGLE_NETWORKS


class GoogleNetwork(Network):
    def __init__(self, name: str) -> None:
        super().__init__(GOOGLE_NETWORKS / f"{name}.onnx")

    def read(self, crop: np.ndarray) -> list[np.ndarray]:
        """From BGR bytes."""
        return [each[0] for each in self.for_batches(cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)[None])]
