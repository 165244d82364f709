"""Brings what an earlier release stored up to today's format."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel

from signkeys.profiles.format import MOST_SHOWING_FRAMES, landmarks

_READ_SAMPLES, _ = landmarks((21, 3), 300, gaps=False)
_MOST_PICTURES, _TAKE_S = 12, 1.2


class _Format1(BaseModel):
    samples: dict[str, Annotated[np.ndarray, _READ_SAMPLES]]


def migrated(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 3 only adds `results`."""
    stored = _from_format_1(dict(stored)) if stored.get("version", 1) == 1 else stored
    return stored | {"version": 3} if stored.get("version") == 2 else stored


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """It ran a handshape's takes together: up to twelve pictures, or 16 frames of each clip."""
    showings = {}
    for name, hands in _Format1(samples=stored.pop("samples", {})).samples.items():
        frames, held_s = (1, 0.0) if len(hands) <= _MOST_PICTURES else (MOST_SHOWING_FRAMES, _TAKE_S)
        showings[name] = [{"hands": hands[at : at + frames], "held_s": held_s} for at in range(0, len(hands), frames)]
    learned = {"showings": showings, "commands": stored.pop("commands", {})}
    return stored | {"version": 2, "learned": learned}
