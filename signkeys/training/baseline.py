"""Trains the first paper's own two-tier pipeline, for comparison only."""

from pathlib import Path

import keras
import numpy as np
from keras import layers

from signkeys.capture.files import read_picture
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.paper import CLASSES, PAPER_SETS, paper_input
from signkeys.evaluation.progress import progress
from signkeys.recognition.outline import OUTLINE_PX
from signkeys.tracking.tracker import HandTracker
from signkeys.training.export import to_onnx
from signkeys.training.fitting import seed_keras

_EPOCHS = 10


def train_baseline(data: Path, out: Path, seed: int, effort: float) -> None:
    tracker, pixels, texts = HandTracker(), [], []
    labels = [label for label in read_labels(data / "stills" / "labels.csv") if label.text in CLASSES]
    for label in progress(labels, "Finding the hands"):
        picture = read_picture(label.file)
        hand = tracker.in_picture(picture)
        if hand or not label.text:  # The blank is a picture with no hand in it.
            pixels.append(paper_input(picture, hand.points if hand else np.array([(0, 0), picture.shape[1::-1]])))
            texts.append(label.text)

    seed_keras(np.random.default_rng(seed))
    for name, classes in {"paper": CLASSES, **{f"paper-{each}": tuple(each) for each in PAPER_SETS}}.items():
        rows = [row for row, text in enumerate(texts) if text in classes]
        inputs, answers = (
            np.array(pixels)[rows] / np.float32(255),
            np.array([classes.index(texts[row]) for row in rows]),
        )
        model = _paper_cnn(len(classes))
        for _ in progress(range(max(1, round(_EPOCHS * effort))), f"Fitting {name}"):
            model.fit(inputs, answers, verbose=0)
        (out / f"{name}.onnx").write_bytes(to_onnx(model))


def _paper_cnn(classes: int) -> keras.Model:
    convolutions = [layer for _ in range(2) for layer in (layers.Conv2D(32, 3, activation="relu"), layers.MaxPool2D(2))]
    dense = [layers.Flatten(), layers.Dense(128, "relu"), layers.Dropout(0.5), layers.Dense(96, "relu")]
    model = keras.Sequential(
        [keras.Input((OUTLINE_PX, OUTLINE_PX, 1)), *convolutions, *dense, layers.Dense(classes, "softmax")]
    )
    model.compile("adam", "sparse_categorical_crossentropy")
    return model
