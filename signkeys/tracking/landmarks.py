"""Google's landmark network: the 21 points of the hand in a region."""

import struct

import numpy as np

from signkeys.core.hand import Hand
from signkeys.core.network import Network
from signkeys.core.region import Region
from signkeys.core.resources import GOOGLE_NETWORKS
from signkeys.tracking.colour import Correction

SIDE_PX = 224
_Z_SCALE = 1 / 0.4  # MediaPipe's own, which the recorded poses share.
_STOCK_OUTPUTS = (165, 164, 162, 166)
_POOLED_TENSOR, _FEATURE_MAP_TENSOR = 160, 142


def _with_inner_outputs(model: bytes) -> bytes:
    """Expose two inner tensors in the place of handedness (too often wrong to use) and the world points.

    The build pins the file by its hash, so its list of output tensors can be rewritten where it stands.
    """
    points, presence, _, _ = _STOCK_OUTPUTS
    return model.replace(
        struct.pack("<5i", 4, *_STOCK_OUTPUTS),
        struct.pack("<5i", 4, points, presence, _POOLED_TENSOR, _FEATURE_MAP_TENSOR),
    )


class LandmarkReader:
    def __init__(self) -> None:
        self._network = Network(GOOGLE_NETWORKS / "hand_landmark_full.tflite", _with_inner_outputs)

    def read(self, picture: np.ndarray, region: Region, correction: Correction) -> Hand:
        crop = correction(region.crop(picture, SIDE_PX))
        points, presence, pooled, feature_map = self._network(crop)
        points = points.reshape(21, 3)
        to_picture = region.to_picture(SIDE_PX)
        points[:, :2] = points[:, :2] @ to_picture[:, :2].T + to_picture[:, 2]
        points[:, 2] *= _Z_SCALE * region.size_px / SIDE_PX
        return Hand(points, float(presence[0]), pooled, feature_map, region, crop)
