"""Loads the models: ONNX networks, each run on one thread, and tables."""

import os

# ONNX Runtime sends Microsoft reports of its use, unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidGraph, InvalidProtobuf, NoSuchFile

from signkeys.core.errors import SignKeysError

onnxruntime.disable_telemetry_events()  # On Windows they go by way of the system.
_RUNTIMES_FAULTS = Fail, InvalidArgument, InvalidGraph, InvalidProtobuf, NoSuchFile
_OUT_OF_MEMORY = "std::bad_alloc|bad allocation|Failed to allocate|Cannot allocate"  # The runtime has no class for it.


@contextmanager
def loading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, BadZipFile, *_RUNTIMES_FAULTS) as error:
        if re.search(_OUT_OF_MEMORY, str(error)):
            raise MemoryError from None
        raise SignKeysError(f"The model {path} is missing or damaged. Reinstall SignKeys: profiles are kept.") from None


def read_tables(path: Path) -> dict[str, np.ndarray]:
    with loading(path), np.load(path) as arrays:
        return dict(arrays)


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


class Network:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with loading(path):
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        inputs, outputs = self._session.get_inputs(), self._session.get_outputs()
        self._inputs, self._outputs = [each.name for each in inputs], [each.name for each in outputs]
        self.shapes = [tuple(each.shape[1:]) for each in inputs]
        """Of the inputs."""

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        """Takes and returns single samples, with no batch axis."""
        return [each[0] for each in self.for_batches(*[np.asarray(each, np.float32)[None] for each in inputs])]

    def for_batches(self, *inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))


class StatefulNetwork:
    """One whose second input and output are its memory of the ticks so far."""

    def __init__(self, path: Path) -> None:
        self._network = Network(path)
        self.features = self._network.shapes[0][0]
        self.forget()

    def forget(self) -> None:
        self._state = np.zeros(self._network.shapes[1], np.float32)

    def __call__(self, features: np.ndarray) -> np.ndarray:
        outputs, self._state = self._network(features, self._state)
        return outputs
