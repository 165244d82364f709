"""Writes one of Google's networks as an ONNX one with 8-bit weights and activations.

ONNX has one scale for a whole tensor. Here each channel between two convolutions has its own, hidden in their weights.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from tflite import ActivationFunctionType as Activation
from tflite import BuiltinOperator as Kind

from installer.networks.graph import CHANNELS_LAST, MICROSOFT, Graph
from installer.networks.layers import Layer, Original

_CONVOLUTIONS = (Kind.CONV_2D, Kind.DEPTHWISE_CONV_2D)
_LANES = 16  # The quick depthwise kernels need a multiple of this many channels.
_DEAD = 1e-4  # Of the largest weight. Google's training has left whole channels with none above this.
_HEADROOM, _SHARED_HEADROOM = 1.3, 1.1  # Over what one channel, or any of them, reached in the training pictures.
_FINEST = 16  # A channel that was nearly silent in those may not be in others.


@dataclass(frozen=True)
class _Bytes:
    """A tensor (1, channels, height, width) whose values are `step * (byte - zero)`."""

    name: str
    channels: np.ndarray
    """Which of the float tensor's it holds."""
    step: np.ndarray
    """For each of those."""
    zero: int
    padding: tuple[int, ...] = (0, 0, 0, 0)
    """Left for the next convolution to add."""


def eight_bit(network: Original, ranges: Mapping[str, np.ndarray], black: float) -> bytes:
    """`ranges` has the lowest, mean and highest value (3, channels) of each tensor, by its number."""
    return _Writer(network, ranges, black).model()


class _Writer:
    def __init__(self, network: Original, ranges: Mapping[str, np.ndarray], black: float) -> None:
        self._network, self._ranges = network, ranges
        self._graph, self._floats = Graph(network.shape(network.input)[1]), dict[int, str]()
        self._node, picture, step = self._graph.node, self._graph.picture, (1 - black) / 255
        self._bytes = {network.input: _Bytes(picture, np.array([2, 1, 0, 0]), np.full(4, step), round(-black / step))}

    def model(self) -> bytes:
        for layer in self._network.layers:
            self._write(layer)
        return self._graph.model([*map(self._as_floats, self._network.outputs)])

    def _write(self, layer: Layer) -> None:
        network, output, (first, *rest) = self._network, layer.output, layer.inputs
        if first in self._floats or self._read_only_by(output, Kind.RESHAPE):
            self._floats[output] = self._in_floats(layer)
            return
        source = self._bytes[first]
        match layer.kind:
            case Kind.CONV_2D | Kind.DEPTHWISE_CONV_2D:
                self._bytes[output] = self._convolved(layer, source)
            case Kind.ADD:
                total, other = self._planned(layer), self._bytes[rest[0]]
                operands = (source.name, *_scale(source), other.name, *_scale(other), *_scale(total))
                self._bytes[output] = replace(total, name=self._node("QLinearAdd", *operands, domain=MICROSOFT))
            case Kind.PAD:
                self._bytes[output] = replace(source, padding=tuple(network[rest[0]][1:3].T.ravel().tolist()))
            case Kind.RESIZE_BILINEAR:
                self._bytes[output] = replace(source, name=self._graph.doubled(source.name))
            case Kind.DEPTH_TO_SPACE:
                name, count = self._node("DepthToSpace", source.name, blocksize=2), network.shape(output)[-1]
                self._bytes[output] = _Bytes(name, np.arange(count), source.step[:count], source.zero)
            case Kind.MEAN:
                self._floats[output] = self._node("ReduceMean", self._as_floats(first), axes=(1, 2), keepdims=0)
                self._bytes[output] = source
            case _:
                self._floats[output] = self._in_floats(layer)

    def _in_floats(self, layer: Layer) -> str:
        """The heads, which are small and need their precision."""
        network, (first, *rest) = self._network, layer.inputs
        source = self._as_floats(first)
        match layer.kind:
            case Kind.FULLY_CONNECTED:
                weights = network[rest[0]][:, self._bytes[first].channels]
                return self._node("Gemm", source, weights, network[rest[1]], transB=1)
            case Kind.CONV_2D:
                weights = network[rest[0]][:, 0, 0, self._bytes[first].channels]
                return self._node("Add", self._node("MatMul", source, weights.T), network[rest[1]])
            case Kind.LOGISTIC:
                return self._node("Sigmoid", source)
            case Kind.RESHAPE:
                return self._node("Reshape", source, np.array(network.shape(layer.output), np.int64))
            case Kind.CONCATENATION:
                return self._node("Concat", source, *map(self._as_floats, rest), axis=1)
        raise NotImplementedError(layer.kind)

    def _as_floats(self, tensor: int) -> str:
        """With the channels last, as the original has them."""
        if tensor in self._floats:
            return self._floats[tensor]
        source = self._bytes[tensor]
        turned = self._node("Transpose", source.name, perm=CHANNELS_LAST)
        steps = self._node("DequantizeLinear", turned, np.float32(1), np.uint8(source.zero))
        return self._node("Mul", steps, source.step.astype(np.float32))

    def _convolved(self, layer: Layer, source: _Bytes) -> _Bytes:
        network, (first, kernel, bias) = self._network, layer.inputs
        depthwise, stride, result = layer.kind == Kind.DEPTHWISE_CONV_2D, layer.stride, self._planned(layer)
        mean = self._ranges[str(first)][1][source.channels] / source.step
        # As (outputs, height, width, inputs), from the steps of one tensor to those of the next.
        if depthwise:
            weights = network[kernel].transpose(3, 1, 2, 0)[result.channels] * source.step[:, None, None, None]
            mean = mean[:, None, None, None]
        else:
            once = ~np.triu(source.channels[:, None] == source.channels, 1).any(axis=0)
            weights = network[kernel][result.channels][..., source.channels] * source.step * once
        weights, biases = weights / result.step[:, None, None, None], network[bias][result.channels] / result.step

        unit = np.maximum(_largest(weights, depthwise) / 127, np.abs(biases) / 2**30 + 1e-12)
        rounded = np.round(weights / unit[:, None, None, None])
        biases = biases / unit + ((weights / unit[:, None, None, None] - rounded) * mean).sum(axis=(1, 2, 3))
        name = self._node(
            "QLinearConv",
            *(source.name, np.float32(1), np.uint8(source.zero)),
            *(rounded.transpose(0, 3, 1, 2).astype(np.int8), unit.astype(np.float32), np.zeros(len(unit), np.int8)),
            *(np.float32(1), np.uint8(result.zero), np.round(biases).astype(np.int32)),
            group=len(weights) if depthwise else 1,
            strides=(stride, stride),
            pads=np.add(source.padding, network.pads(layer, weights.shape[1])).tolist(),
        )
        return replace(result, name=name)

    def _planned(self, layer: Layer) -> _Bytes:
        """The channels and steps of a layer's output. A byte's own limits do the work of ReLU and ReLU6."""
        low, _, high = self._ranges[str(layer.output)].astype(float)
        depthwise, activation = layer.kind == Kind.DEPTHWISE_CONV_2D, layer.activation
        channels = self._bytes[layer.inputs[0]].channels if depthwise else self._live_channels(layer.output)
        relu6, signed = activation == Activation.RELU6, activation == Activation.NONE
        reach = np.maximum(high, -low)[channels]
        if layer.kind in _CONVOLUTIONS and self._read_only_by(layer.output, *_CONVOLUTIONS, Kind.MEAN):
            reach = np.maximum(_HEADROOM * reach, reach.max() / _FINEST)
        else:
            reach = np.full(len(channels), reach.max() * _SHARED_HEADROOM)
        return _Bytes("", channels, (np.minimum(reach, 6) if relu6 else reach) / (127 if signed else 255), 128 * signed)

    def _live_channels(self, tensor: int) -> np.ndarray:
        """Before a depthwise convolution, those that it reads. Some are repeated to fill the lanes."""
        if not self._read_only_by(tensor, Kind.DEPTHWISE_CONV_2D):
            return np.arange(self._network.shape(tensor)[-1])
        (depthwise,) = self._readers(tensor)
        if not self._read_only_by(depthwise.output, Kind.CONV_2D, Kind.MEAN):
            return np.arange(self._network.shape(tensor)[-1])
        user = self._readers(depthwise.output)[0]
        user = self._readers(user.output)[0] if user.kind == Kind.MEAN else user
        use = np.abs(self._network[user.inputs[1]]).reshape(-1, self._network.shape(tensor)[-1]).max(axis=0)
        count = -(-np.count_nonzero(use > _DEAD * use.max()) // _LANES) * _LANES
        return np.resize(np.sort(np.argsort(-use)[:count]), count)

    def _readers(self, tensor: int) -> list[Layer]:
        direct = [layer for layer in self._network.layers if tensor in layer.inputs]
        return [
            each for layer in direct for each in (self._readers(layer.output) if layer.kind == Kind.PAD else [layer])
        ]

    def _read_only_by(self, tensor: int, *kinds: int) -> bool:
        return len(readers := self._readers(tensor)) == 1 and readers[0].kind in kinds


def _scale(tensor: _Bytes) -> tuple[np.float32, np.uint8]:
    return np.float32(tensor.step[0]), np.uint8(tensor.zero)


def _largest(weights: np.ndarray, depthwise: bool) -> np.ndarray:
    """For each output, what must fit a byte. Without VNNI, neighbouring products are added in 16 bits, so there it is
    two neighbours together. With that, every processor gives the same result."""
    rows = weights.reshape(len(weights), -1)
    alone = np.abs(rows).max(axis=1)
    return alone if depthwise else np.maximum(alone, np.abs(rows[:, :-1] + rows[:, 1:]).max(axis=1))
