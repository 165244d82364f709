"""Google's landmark network: the 21 points of the hand in a region."""

import numpy as np

from signkeys.core.hand import Hand
from signkeys.core.region import Region
from signkeys.tracking.colour import Correction
from signkeys.tracking.networks import GoogleNetwork

SIDE_PX = 224
_Z_SCALE = 1 / 0.4  # MediaPipe's own, which the recorded poses share.


class LandmarkReader:
    def __init__(self) -> None:
        self._network = GoogleNetwork("landmarks")

    def read(self, picture: np.ndarray, region: Region, correction: Correction) -> Hand:
        crop = correction(region.crop(picture, SIDE_PX))
        points, presence, pooled, feature_map = self._network.read(crop)
        points = points.reshape(21, 3)
        to_picture = region.to_picture(SIDE_PX)
        points[:, :2] = points[:, :2] @ to_picture[:, :2].T + to_picture[:, 2]
        points[:, 2] *= _Z_SCALE * region.size_px / SIDE_PX
        return Hand(points, float(presence[0]), pooled, feature_map, region, crop)
