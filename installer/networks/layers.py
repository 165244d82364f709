"""Reads the layers and the weights of one of Google's networks, which are TensorFlow Lite files."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import tflite
from tflite import BuiltinOperator as Kind
from tflite import BuiltinOptions, SparseIndexVector, TensorType

_UNPACKING = (Kind.DEQUANTIZE, Kind.DENSIFY)  # They only turn stored weights into floats.
_TYPES = {TensorType.FLOAT32: "<f4", TensorType.FLOAT16: "<f2", TensorType.INT32: "<i4"}


@dataclass(frozen=True)
class Layer:
    kind: int
    """A `BuiltinOperator`."""
    inputs: list[int]
    output: int
    stride: int
    activation: int
    """An `ActivationFunctionType`."""


class Original:
    """Its tensors go by their numbers in the file, and have their channels last."""

    def __init__(self, content: bytes, outputs: list[int]) -> None:
        """Its `layers` are those that these tensors need."""
        self._model = tflite.Model.GetRootAs(content)
        self._graph, self._packed = self._model.Subgraphs(0), dict[int, int]()
        self.input, self.outputs, self.layers = self._graph.Inputs(0), outputs, list[Layer]()
        needed = set(outputs)
        for each in map(self._graph.Operators, reversed(range(self._graph.OperatorsLength()))):
            kind, inputs = self._model.OperatorCodes(each.OpcodeIndex()).BuiltinCode(), each.InputsAsNumpy().tolist()
            if kind in _UNPACKING:
                self._packed[each.Outputs(0)] = inputs[0]
            elif each.Outputs(0) in needed:
                options = _unpacked(BuiltinOptions, each.BuiltinOptionsType(), each.BuiltinOptions())
                stride, activation = (getattr(options, name, int)() for name in ("StrideH", "FusedActivationFunction"))
                self.layers.insert(0, Layer(kind, inputs, each.Outputs(0), stride, activation))
                needed.update(inputs)

    def shape(self, tensor: int) -> tuple[int, ...]:
        return tuple(self._graph.Tensors(tensor).ShapeAsNumpy().tolist())

    def pads(self, layer: Layer, side: int) -> list[int]:
        """Above, left, below and right of the input, for a kernel of this side."""
        edge = max((self.shape(layer.output)[1] - 1) * layer.stride + side - self.shape(layer.inputs[0])[1], 0)
        return [edge // 2] * 2 + [edge - edge // 2] * 2

    def __getitem__(self, tensor: int) -> np.ndarray:
        """A constant."""
        if tensor in self._packed:
            return self[self._packed[tensor]].astype(np.float32)
        stored = self._graph.Tensors(tensor)
        values = self._model.Buffers(stored.Buffer()).DataAsNumpy().view(_TYPES[stored.Type()])
        return _dense(values, stored) if stored.Sparsity() else values.reshape(self.shape(tensor))


def _dense(values: np.ndarray, stored: Any) -> np.ndarray:
    """Of a sparse tensor whose rows are compressed."""
    dense, last = np.zeros(stored.ShapeAsNumpy(), values.dtype), stored.Sparsity().DimMetadata(stored.ShapeLength() - 1)
    starts = _unpacked(SparseIndexVector, last.ArraySegmentsType(), last.ArraySegments()).ValuesAsNumpy()
    columns = _unpacked(SparseIndexVector, last.ArrayIndicesType(), last.ArrayIndices()).ValuesAsNumpy()
    dense.reshape(len(starts) - 1, -1)[np.arange(len(starts) - 1).repeat(np.diff(starts)), columns] = values
    return dense


def _unpacked(union: type, member: int, table: Any) -> Any:
    if table is None:
        return None
    value = getattr(tflite, next(name for name, number in vars(union).items() if number == member))()
    value.Init(table.Bytes, table.Pos)
    return value
