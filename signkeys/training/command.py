"""`signkeys train`: checks its folders before TensorFlow loads, and replaces the models only at the end."""

import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import numpy as np

from signkeys.capture.takes import holds_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.core.native import silenced
from signkeys.core.resources import MODELS
from signkeys.evaluation.sign_videos import read_sign_videos
from signkeys.evaluation.stream_table import TRAINED_ON, print_table, ranks_by_stream
from signkeys.settings.store import copy_whole
from signkeys.training.manifest import Recipe, write_manifest
from signkeys.training.spelling.sources import sources_in, split, usable
from signkeys.word_signs.clips import Clips

_FOLDERS = ("stills", "poses", "takes", "words", "text")
_VIDEO_STEPS = 800


def train_models(
    data: Path, out: Path, baseline: bool, only_reading: bool, seed: int, effort: float, spelling: Sequence[Path]
) -> None:
    if (data / "train").is_dir():
        data = data / "train"
    if missing := [name for name in _FOLDERS if not (data / name).is_dir()]:
        raise SignKeysError(f"{data}: not the training data, for it has no folder {', '.join(missing)}.")
    _check_writable(out)
    sources_in(spelling)  # They are used afterward, and a wrong one should not cost a whole training.
    recipe = Recipe.of("DATA" + (" --baseline" if baseline else " --reading" * only_reading), seed, effort)
    with _training(out, recipe, MODELS if only_reading else None) as scratch:
        from signkeys.training.baseline import train_baseline
        from signkeys.training.train import Training

        if baseline:
            train_baseline(data, scratch, seed, effort)
        elif only_reading:
            shutil.copytree(MODELS, scratch, dirs_exist_ok=True)
            Training(data, scratch, seed, effort).run_reading()
        else:
            Training(data, scratch, seed, effort).run()


def train_on_spelling(
    places: Sequence[Path], start: Path, out: Path, seed: int, effort: float, tested: Collection[str]
) -> int:
    """Trains the skeleton head, the CTC model and the spelling detector in `start` further. Returns the exit
    status."""
    learned, left_out, whose = split(sources_in(places), tested)
    _check_writable(out)
    _load("signkeys.training.fitting", *["pyarrow"] * any(not holds_takes(each) for each in places))
    from signkeys.training.spelling.training import SpellingTraining

    learned, left_out = usable(learned, left_out)
    if not SpellingTraining(learned, left_out, start, out, seed, effort).run(whose):
        tell("The new reader is worse, so it is not kept.")
        return 1
    tell(f"Wrote the reader to {out}. To use it, put this line in config.yaml:\nreader: {out.resolve()}")
    return 0


def train_on_sign_videos(file: Path, out: Path, seed: int, effort: float, tested: Collection[str]) -> int:
    """Trains the video streams on some of the signers, and prints the table for the rest. Returns the exit status."""
    if out.resolve() == MODELS.resolve():
        raise SignKeysError("The shipped models are not replaced by those of one vocabulary. Name another --out.")
    _check_writable(out)
    with _training(out, Recipe.of("VIDEOS", seed, effort), MODELS) as scratch:
        from signkeys.training.words.video import train_video

        videos, unread = read_sign_videos(file)
        signers = sorted({each.signer for each in videos})
        left_out = {each.casefold() for each in tested or signers[1::2]}
        if not left_out < {each.casefold() for each in signers}:
            raise SignKeysError(f"--test must name some of the signers, and not all: {', '.join(signers)}.")
        signs = defaultdict[str, list[Clips]](list)
        for video in videos:
            if video.clips and video.signer.casefold() not in left_out:
                signs[video.text].append(video.clips)
        if len(signs) < 2:
            raise SignKeysError(f"{file}: a hand was found in fewer than two of the signs to train on.")
        shutil.copytree(MODELS, scratch, ignore=shutil.ignore_patterns("video-*"), dirs_exist_ok=True)
        train_video(list(signs.values()), np.random.default_rng(seed), max(4, round(_VIDEO_STEPS * effort)), scratch)
        (scratch / TRAINED_ON).write_text(
            "".join(f"{each}\n" for each in signers if each.casefold() not in left_out), "utf-8"
        )
    print_table({"": ranks_by_stream(videos, out)})
    return 1 if unread else 0


def _check_writable(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise SignKeysError(f"{out}: {error.strerror}. Name another folder with --out.") from None


def _load(*modules: str) -> None:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # Convolutions gain a quarter, also on AMD's processors.
    os.environ["KERAS_BACKEND"] = "tensorflow"
    try:
        with silenced():
            for module in modules:
                import_module(module)
    except ModuleNotFoundError as error:
        raise SignKeysError(f'Training needs {error.name}. In the checkout, run: pip install ".[train]"') from None


@contextmanager
def _training(out: Path, recipe: Recipe, start: Path | None) -> Iterator[Path]:
    """Loads TensorFlow, and gives a scratch folder. The models belong together, so an interrupted run must not leave a
    mixture of old and new. Any that are not trained are copies of those in `start`."""
    _load("signkeys.training.fitting")
    start_s = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
        write_manifest(Path(scratch), recipe, start)
        copy_whole(Path(scratch), out)
        for old in (*out.glob("video-*.onnx"), out / TRAINED_ON) if any(Path(scratch).glob("video-*")) else ():
            if not Path(scratch, old.name).exists():
                old.unlink(missing_ok=True)
    tell(f"Wrote the models to {out} in {(time.monotonic() - start_s) / 60:.1f} minutes.")
