import shutil
from pathlib import Path

import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import MODELS
from signkeys.engine.engine import Engine
from signkeys.output.transcript import Transcript
from signkeys.profiles.fitted import fit_profile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings


@pytest.mark.parametrize(
    "name", ["skeleton.onnx", "language.npz", "words.npz", "reader.onnx", "detector.onnx", "starter.npz"]
)
@pytest.mark.parametrize("kept", [0, 0.5, None], ids=["empty", "cut short", "missing"])
def test_a_damaged_model_is_named(tmp_path, name, kept):
    models, content = Path(shutil.copytree(MODELS, tmp_path / "models")), (MODELS / name).read_bytes()
    (models / name).unlink()
    if kept is not None:
        (models / name).write_bytes(content[: int(kept * len(content))])
    with pytest.raises(SignKeysError, match=f"{name} is missing or damaged"):
        Recogniser(models)
        Engine(Transcript(), Settings(), models=models, fitted=fit_profile(None, True, models))


@pytest.mark.parametrize("why", ["Load model failed:std::bad_alloc", "Failed to allocate memory for requested buffer"])
def test_too_little_memory_is_not_put_down_to_the_model(monkeypatch, why):
    def refuse(*_):
        raise Fail(why)

    monkeypatch.setattr("onnxruntime.InferenceSession", refuse)
    with pytest.raises(MemoryError):
        Recogniser(MODELS)
