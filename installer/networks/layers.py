"""Reads the layers of a LiteRT network, and runs it so that every tensor can be looked at."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from ai_edge_litert.schema_py_generated import BuiltinOperator, ModelT

_UNPACKING = (BuiltinOperator.DEQUANTIZE, BuiltinOperator.DENSIFY)  # They only turn stored weights into floats.


@dataclass(frozen=True)
class Layer:
    kind: int
    """A `BuiltinOperator`."""
    inputs: list[int]
    output: int
    options: Any


class FloatNetwork:
    def __init__(self, content: bytes, outputs: list[int]) -> None:
        """Its `layers` are those that these tensors need."""
        model = ModelT.InitFromPackedBuf(content, 0)
        graph = model.subgraphs[0]
        self.input, self.outputs, self.layers = int(graph.inputs[0]), outputs, list[Layer]()
        needed = set(outputs)
        for each in reversed(graph.operators):
            kind = model.operatorCodes[each.opcodeIndex].deprecatedBuiltinCode
            if kind not in _UNPACKING and each.outputs[0] in needed:
                self.layers.insert(0, Layer(kind, each.inputs.tolist(), int(each.outputs[0]), each.builtinOptions))
                needed.update(each.inputs)
        self._interpreter = Interpreter(
            model_content=content,
            experimental_op_resolver_type=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            experimental_preserve_all_tensors=True,
        )
        self._interpreter.allocate_tensors()
        self.run(np.zeros_like(self[self.input][0]))

    def run(self, picture: np.ndarray) -> None:
        self._interpreter.set_tensor(self.input, picture[None].astype(np.float32))
        self._interpreter.invoke()

    def __getitem__(self, tensor: int) -> np.ndarray:
        """As the last run left it."""
        return self._interpreter.get_tensor(tensor)
