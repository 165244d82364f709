"""Runs the networks that the build has made 8-bit, on one thread."""

import os

# ONNX Runtime sends Microsoft reports of its use, unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import cv2
import numpy as np
import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf

from signkeys.core.network import loading
from signkeys.core.resources import GOOGLE_NETWORKS

onnxruntime.disable_telemetry_events()  # On Windows they go by way of the system.


class EightBitNetwork:
    def __init__(self, name: str) -> None:
        path, options = GOOGLE_NETWORKS / f"{name}.onnx", onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with loading(path, Fail, InvalidArgument, InvalidProtobuf):
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])

    def __call__(self, crop: np.ndarray) -> list[np.ndarray]:
        """From BGR bytes, with no batch axis."""
        return [each[0] for each in self._session.run(None, {"picture": cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA)[None]})]
