"""Mends pyttsx3's espeak driver."""

import os
import shutil
import subprocess


def prepare_speech() -> None:
    from pyttsx3.drivers.espeak import EspeakDriver

    if not shutil.which("aplay"):
        raise FileNotFoundError("aplay")
    os.system = _played  # type: ignore[assignment]
    # pyttsx3 calls this ahead of each utterance, where it cancels a new rate that espeak has yet to apply.
    EspeakDriver.stop = lambda _: None


def _played(command: str) -> None:
    """pyttsx3 would take no notice of a player that fails, as one does where there is no sound device."""
    if subprocess.call(command.split()):
        os._exit(1)
