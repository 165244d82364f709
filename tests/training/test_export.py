import numpy as np
import pytest

from signkeys.core.network import Network

pytestmark = pytest.mark.slow


def test_an_exported_network_gives_what_keras_does(tmp_path):
    keras = pytest.importorskip("keras")
    from signkeys.training.export import to_onnx

    rng, inputs = np.random.default_rng(0), [keras.Input((20,)), keras.Input((3,))]
    scaled = keras.layers.Normalization(mean=rng.random(20), variance=1 + rng.random(20))(inputs[0])
    model = keras.Model(inputs, [keras.layers.Dense(8, "gelu")(scaled), keras.layers.Dense(2)(inputs[1])])
    (file := tmp_path / "model.onnx").write_bytes(to_onnx(model))
    samples = [rng.standard_normal(size, np.float32) for size in (20, 3)]
    for ours, theirs in zip(Network(file)(*samples), model([each[None] for each in samples]), strict=True):
        assert ours == pytest.approx(theirs.numpy()[0], abs=0.01)
