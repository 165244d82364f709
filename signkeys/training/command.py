"""`signkeys train`: checks its folders before TensorFlow loads, and replaces the models only at the end."""

import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from signkeys.core.errors import SignKeysError, tell
from signkeys.core.native import silenced
from signkeys.training.spelled import spelled_poses

_FOLDERS = ("stills", "poses", "takes", "words", "text")


def train_models(data: Path, out: Path, baseline: bool, seed: int, effort: float, spelling: Sequence[Path]) -> None:
    if (data / "train").is_dir():
        data = data / "train"
    if missing := [name for name in _FOLDERS if not (data / name).is_dir()]:
        raise SignKeysError(f"{data}: not the training data, for it has no folder {', '.join(missing)}.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise SignKeysError(f"{out}: {error.strerror}. Name another folder with --out.") from None
    spelled = spelled_poses(spelling)
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ["KERAS_BACKEND"] = "tensorflow"
    try:
        with silenced():
            from signkeys.training.baseline import train_baseline
            from signkeys.training.train import Training
    except ModuleNotFoundError as error:
        raise SignKeysError(f'Training needs {error.name}. In the checkout, run: pip install ".[train]"') from None

    start_s = time.monotonic()
    # The models belong together, so an interrupted run must not leave a mixture of old and new.
    with tempfile.TemporaryDirectory() as scratch:
        if baseline:
            train_baseline(data, Path(scratch), seed, effort)
        else:
            Training(data, Path(scratch), seed, effort, spelled).run()
        for model in Path(scratch).iterdir():
            shutil.copyfile(model, out / model.name)
    tell(f"Wrote the models to {out} in {(time.monotonic() - start_s) / 60:.1f} minutes.")
