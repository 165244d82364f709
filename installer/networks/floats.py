"""Writes one of Google's networks as an ONNX one in floats, for pictures whose sides are multiples of its stride."""

from collections.abc import Iterable

import numpy as np
from onnx import TensorProto
from tflite import ActivationFunctionType as Activation
from tflite import BuiltinOperator as Kind

from installer.networks.graph import CHANNELS_FIRST, CHANNELS_LAST, Graph
from installer.networks.layers import Layer, Original


def in_floats(network: Original, black: float, outputs: Iterable[int] = ()) -> bytes:
    """Those may be any of its tensors, in place of its own outputs."""
    return _Writer(network, black).model(outputs or network.outputs)


class _Writer:
    def __init__(self, network: Original, black: float) -> None:
        self._network, self._graph = network, Graph(None)
        node = self._graph.node
        rgb = node(
            "Cast", node("Gather", self._graph.picture, np.array([2, 1, 0], np.int64), axis=1), to=TensorProto.FLOAT
        )
        self._names = {network.input: node("Add", node("Mul", rgb, np.float32((1 - black) / 255)), np.float32(black))}
        """Those of four dimensions have their channels first."""

    def model(self, outputs: Iterable[int]) -> bytes:
        for layer in self._network.layers:
            name = self._written(layer)
            limited = layer.activation == Activation.RELU6
            self._names[layer.output] = (
                self._graph.node("Clip", name, np.float32(0), np.float32(6)) if limited else name
            )
        return self._graph.model([*map(self._as_in_the_original, outputs)])

    def _written(self, layer: Layer) -> str:
        network, node, (first, *rest) = self._network, self._graph.node, layer.inputs
        source, strides = self._names[first], (layer.stride,) * 2
        match layer.kind:
            case Kind.CONV_2D | Kind.DEPTHWISE_CONV_2D:
                depthwise = layer.kind == Kind.DEPTHWISE_CONV_2D
                kernel = network[rest[0]].transpose((3, 0, 1, 2) if depthwise else CHANNELS_FIRST)
                group, pads = len(kernel) if depthwise else 1, network.pads(layer, kernel.shape[-1])
                return node("Conv", source, kernel, network[rest[1]], group=group, strides=strides, pads=pads)
            case Kind.PRELU:  # ONNX Runtime's own would take the tensor out of its quick layout, and back.
                slopes = network[rest[0]].reshape(-1, 1, 1, 1)
                above = node("Conv", node("Relu", source), 1 - slopes, group=len(slopes))
                return node("Add", node("Conv", source, slopes, group=len(slopes)), above)
            case Kind.ADD:
                return node("Add", source, self._names[rest[0]])
            case Kind.MAX_POOL_2D:
                return node("MaxPool", source, kernel_shape=strides, strides=strides)
            case Kind.PAD:
                return node("Pad", source, np.int64(network[rest[0]][[*CHANNELS_FIRST]].T.ravel()))
            case Kind.RESIZE_BILINEAR:
                return self._graph.doubled(source)
            case Kind.DEPTH_TO_SPACE:
                return node("DepthToSpace", source, blocksize=2)
            case Kind.MEAN:
                return node("ReduceMean", source, axes=(2, 3), keepdims=0)
            case Kind.FULLY_CONNECTED:
                return node("Gemm", source, network[rest[0]], network[rest[1]], transB=1)
            case Kind.LOGISTIC:
                return node("Sigmoid", source)
            case Kind.RESHAPE:
                return node(
                    "Reshape",
                    self._as_in_the_original(first),
                    np.array([1, -1, network.shape(layer.output)[-1]], np.int64),
                )
            case Kind.CONCATENATION:
                return node("Concat", *map(self._names.get, layer.inputs), axis=1)
        raise NotImplementedError(layer.kind)

    def _as_in_the_original(self, tensor: int) -> str:
        name, turned = self._names[tensor], len(self._network.shape(tensor)) == len(CHANNELS_LAST)
        return self._graph.node("Transpose", name, perm=CHANNELS_LAST) if turned else name
