"""The parts of training the reader that are worked out by hand, against TensorFlow's own."""

from contextlib import suppress

import numpy as np
import pytest

from signkeys.decoding.features import FOR_THE_READER

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tf():
    return pytest.importorskip("tensorflow", reason="needs the extra `train`")


def gradient(tf, loss, variables):
    with tf.GradientTape() as tape:
        total = tf.reduce_sum(loss())
    return tape.gradient(total, variables)


def test_with_open_windows_the_loss_is_ctc_and_outside_its_window_a_token_is_unwanted(tf):
    from signkeys.training.reading.ctc import ctc_loss

    logits = tf.Variable(np.random.default_rng(0).standard_normal((2, 12, 7), np.float32))
    tokens, lengths = tf.constant([[3, 3, 5, 0], [1, 2, 0, 0]]), tf.constant([12, 9])

    def ours(window):
        windows = tf.constant([[window] * 4] * 2)
        return gradient(tf, lambda: ctc_loss(tf.nn.log_softmax(logits), tokens, windows, lengths), logits).numpy()

    theirs = gradient(tf, lambda: tf.nn.ctc_loss(tokens, logits, [3, 2], lengths, False, blank_index=0), logits)
    assert np.allclose(ours([0, 11, 11]), theirs, atol=1e-3)
    assert (ours([4, 8, 8])[0, [0, 1, 2, 3, 9, 10, 11], 1:] > 0).all()


def test_the_network_runs_and_learns_the_same_a_tick_at_a_time(tf):
    from signkeys.training.reading.network import CtcNetwork

    network, rng = CtcNetwork(8, 6), np.random.default_rng(0)
    ticks = rng.random((1, 20, FOR_THE_READER.stop), np.float32)
    whole, stepping = network.whole(20), network.stepping()
    whole.set_weights([each + rng.normal(0, 0.1, each.shape) for each in whole.get_weights()])

    def together():
        return whole(ticks)

    def stepped():
        state, outputs = tf.zeros((1, stepping.inputs[1].shape[1])), []
        for tick in ticks[0]:
            output, state = stepping([tf.constant(tick[None]), state])
            outputs.append(output)
        return tf.stack(outputs, axis=1)

    assert np.allclose(together(), stepped(), atol=1e-4)
    at_once, by_tick = (gradient(tf, each, whole.trainable_variables) for each in (together, stepped))
    assert all(np.allclose(*pair, atol=1e-3) for pair in zip(at_once, by_tick, strict=True))


def test_a_fit_that_was_stopped_goes_on_where_it_was(tf, tmp_path):
    import keras

    from signkeys.training.fitting import fit, seed_keras

    def fitted(folder, stop=None):
        seed_keras(np.random.default_rng(0))
        model, calls = keras.Sequential([keras.Input((2,)), keras.layers.Dense(2)]), []

        def batch():
            calls.append(1)
            if len(calls) == stop:
                raise KeyboardInterrupt
            return np.eye(2, dtype=np.float32), np.arange(2)

        with suppress(KeyboardInterrupt):
            fit(model, batch, 150, "", kept_in=tmp_path / folder)
        return len(calls), model.get_weights()[0].tolist()

    fitted("stopped", 120)
    assert fitted("stopped") == (50, fitted("whole")[1])
