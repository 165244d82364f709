"""Where the shipped files are: inside the package in a wheel, beside it in a checkout."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
ASSETS = _ROOT / "assets"
MANUAL = _ROOT / "docs" / "manual"
GOOGLE_NETWORKS = _PACKAGE / "tracking" / "google"
SPHINX_TRIGRAM = _PACKAGE / "decoding" / "sphinx"
INSTALLED_WHOLE: bool = getattr(sys, "frozen", False)
"""By one of the installers, so that there is no Python to run."""
PROGRAM = [sys.executable] if INSTALLED_WHOLE else [sys.executable, "-m", "signkeys"]
