"""An ONNX graph that takes a picture as BGRA bytes (1, height, width, 4). The quick 8-bit kernels need the fourth
channel, which counts for nothing."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

MICROSOFT = "com.microsoft"
CHANNELS_FIRST, CHANNELS_LAST = (0, 3, 1, 2), (0, 2, 3, 1)


class Graph:
    def __init__(self, side_px: int | None) -> None:
        """With None, it takes any height and width."""
        sides = (side_px,) * 2 if side_px else ("height", "width")
        self._input = helper.make_tensor_value_info("picture", TensorProto.UINT8, (1, *sides, 4))
        self._nodes, self._constants = list[NodeProto](), list[TensorProto]()
        self.picture = self.node("Transpose", "picture", perm=CHANNELS_FIRST)

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Inputs are names or constants. Gives the name of the output."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"tensor{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def doubled(self, name: str) -> str:
        return self.node("Resize", name, "", np.array([1, 1, 2, 2], np.float32), mode="linear")

    def model(self, outputs: Iterable[str]) -> bytes:
        described = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "signkeys", [self._input], described, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def _constant(self, value: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self._constants)}"))
        return self._constants[-1].name
