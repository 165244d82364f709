"""Loads the models: LiteRT networks, each run on one thread, and tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from signkeys.core.errors import SignKeysError
from signkeys.core.native import silenced


@contextmanager
def loading(path: Path, *faults: type[Exception]) -> Iterator[None]:
    faults += (OSError, EOFError, ValueError, BadZipFile)
    try:
        yield
    except faults:
        raise SignKeysError(f"The model {path} is missing or damaged. Reinstall SignKeys: profiles are kept.") from None


def read_tables(path: Path) -> dict[str, np.ndarray]:
    with loading(path), np.load(path) as arrays:
        return dict(arrays)


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


class Network:
    """Takes and returns single samples, with no batch axis, or always a `batch` of them."""

    def __init__(self, path: Path, batch: int | None = None) -> None:
        self._samples = slice(None) if batch else 0
        with loading(path), silenced():  # LiteRT announces its delegate on standard error.
            self._interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            for tensor in self._interpreter.get_input_details() if batch else ():
                self._interpreter.resize_tensor_input(tensor["index"], [batch, *tensor["shape"][1:]])
            self._interpreter.allocate_tensors()
        inputs, outputs = self._interpreter.get_input_details(), self._interpreter.get_output_details()
        if self._interpreter.get_signature_list():  # Our exports list their tensors in no fixed order.
            named = self._interpreter.get_signature_runner()
            inputs = [tensor for _, tensor in sorted(named.get_input_details().items())]
            outputs = [tensor for _, tensor in sorted(named.get_output_details().items())]
            del named  # The interpreter refuses to run while this holds its buffers.
        self.shapes = [tuple(tensor["shape"][1:]) for tensor in inputs]
        """Of the inputs."""
        self._inputs = [tensor["index"] for tensor in inputs]
        self._outputs = [tensor["index"] for tensor in outputs]

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        for index, value in zip(self._inputs, inputs, strict=True):
            self._interpreter.set_tensor(
                index, (value if self._samples else value[None]).astype(np.float32, copy=False)
            )
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[self._samples] for index in self._outputs]


class StatefulNetwork:
    """One whose second input and output are its memory of the ticks so far."""

    def __init__(self, path: Path) -> None:
        self._network = Network(path)
        self.forget()

    def forget(self) -> None:
        self._state = np.zeros(self._network.shapes[1], np.float32)

    def __call__(self, features: np.ndarray) -> np.ndarray:
        outputs, self._state = self._network(features, self._state)
        return outputs
