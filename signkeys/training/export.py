"""Exports a Keras model for ONNX Runtime."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import keras
import numpy as np
import onnx
import tensorflow as tf
import tf2onnx
from onnx import TensorProto, helper, numpy_helper
from tf2onnx.handler import tf_op

from signkeys.core.native import silenced
from signkeys.core.network import read_tables

_OPSET = 18
_FEWEST_HALVED = 16  # A lone number, such as an epsilon, may be too small for half precision.


@tf_op("Erfc")
class _Erfc:
    """Keras writes GELU with it, and tf2onnx knows only Erf."""

    @classmethod
    def version_9(cls, graph: Any, node: Any, **_: Any) -> None:
        one, erf = graph.make_const(f"{node.name}/one", np.float32(1)), graph.make_node("Erf", node.input)
        node.type = "Sub"
        graph.replace_inputs(node, [one.output[0], erf.output[0]])


def save_weights(weights: Iterable[np.ndarray], models: Path, name: str) -> None:
    """Beside the exported network, for a training to go on from."""
    np.savez_compressed(models / f"{name}.npz", *(each.astype(np.float16) for each in weights))


def saved_weights(models: Path, name: str) -> list[np.ndarray]:
    return [each.astype(np.float32) for each in read_tables(models / f"{name}.npz").values()]


def to_onnx(model: keras.Model, samples: int | None = 1) -> bytes:
    """For so many samples at a time, or any number."""
    signature = [tf.TensorSpec((samples, *each.shape[1:]), name=f"in{n}") for n, each in enumerate(model.inputs)]

    @tf.function(input_signature=signature, autograph=False)
    def serve(*inputs: tf.Tensor) -> list[tf.Tensor]:
        return keras.tree.flatten(model(list(inputs) if len(inputs) > 1 else inputs[0], training=False))

    with silenced():
        exported, _ = tf2onnx.convert.from_function(serve, signature, _OPSET)
    for constant, placeholder in serve.get_concrete_function().graph.captures:
        for described in [each for each in exported.graph.input if each.name == placeholder.name]:
            exported.graph.input.remove(described)  # tf2onnx takes a layer's constant tensors for inputs.
            exported.graph.initializer.append(numpy_helper.from_array(constant.numpy(), placeholder.name))
    return _with_half_precision_weights(exported).SerializeToString()


def _with_half_precision_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """They become floats again as the network is loaded."""
    for stored in model.graph.initializer:
        if stored.data_type == TensorProto.FLOAT and np.prod(stored.dims) >= _FEWEST_HALVED:
            name, half = stored.name, f"{stored.name}/half"
            stored.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored).astype(np.float16), half))
            model.graph.node.insert(0, helper.make_node("Cast", [half], [name], to=TensorProto.FLOAT))
    return model
