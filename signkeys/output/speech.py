"""Speaks through pyttsx3, in a process of its own. Nothing here ever makes its caller wait for speech."""

import multiprocessing
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

_WAITING = 3  # Speech that has fallen further behind than this is dropped, oldest first.
_START_S, _CHARACTER_S = 8.0, 0.3  # How long an utterance may take before it counts as hung.
_WIND_DOWN_S = 0.05  # The driver goes on a little after it says that it has finished.
_REMEDY = (
    " Install espeak-ng and alsa-utils, and check the sound output."
    if sys.platform == "linux"
    else " Check the system's voices."
)


class Speaker:
    def __init__(self) -> None:
        self.speaking = False
        self.problem = ""
        self.voices: list[str] = []
        """Known once something, if only an empty text, has been said."""
        self._waiting: queue.Queue[tuple[str, str, int] | None] = queue.Queue()
        self._thread: threading.Thread | None = None
        self._voice: _Voice | None = None
        self._closed = False

    def say(self, text: str, voice: str, rate_wpm: int) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
            self._thread.start()
        self._drop(keep=_WAITING - 1)
        self._waiting.put((text, voice, rate_wpm))

    def hush(self) -> None:
        """Drop what has not been said yet."""
        self._drop(keep=0)

    def wait(self) -> None:
        self._waiting.join()

    def close(self) -> None:
        self._closed = True
        self.hush()
        if self._thread:
            self._waiting.put(None)
            if voice := self._voice:
                voice.kill()
            self._thread.join(2)

    def _drop(self, keep: int) -> None:
        with suppress(queue.Empty):
            while self._waiting.qsize() > keep:
                self._waiting.get_nowait()
                self._waiting.task_done()

    def _work(self) -> None:
        while utterance := self._waiting.get():
            self.speaking = bool(utterance[0])
            try:
                self._voice = self._voice or _Voice()
                if self._closed:  # While that was starting.
                    break
                self.voices, self.problem = self._voice.say(*utterance), ""
            except (OSError, EOFError) as error:
                hung = isinstance(error, TimeoutError)
                self.problem = "Speech hung, and was restarted." if hung else "Speech does not work." + _REMEDY
                if self._voice:
                    self._voice.kill()
                self._voice = None
            self.speaking = False
            self._waiting.task_done()
        if self._voice:
            self._voice.kill()


class _Voice:
    def __init__(self) -> None:
        # On Linux pyttsx3 passes each utterance to aplay as a file. It stays in memory, and goes when we do.
        self._folder = tempfile.mkdtemp(prefix="signkeys-", dir="/dev/shm" if Path("/dev/shm").is_dir() else None)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._folder), daemon=True)
        self._process.start()
        theirs.close()

    def say(self, text: str, voice: str, rate_wpm: int) -> list[str]:
        self._pipe.send((text, voice, rate_wpm))
        if not self._pipe.poll(_START_S + _CHARACTER_S * len(text)):
            raise TimeoutError
        return self._pipe.recv()

    def kill(self) -> None:
        with suppress(psutil.Error):
            for player in psutil.Process(self._process.pid).children(recursive=True):
                player.kill()
        self._process.kill()
        self._process.join(1)
        shutil.rmtree(self._folder, ignore_errors=True)


def _played(command: str) -> None:
    """pyttsx3 would take no notice of a player that fails, as one does where there is no sound device."""
    if subprocess.call(command.split()):
        os._exit(1)


def _serve(pipe: Connection, folder: str) -> None:
    """Any failure ends this process, which is how the parent learns of it."""
    for descriptor in (1, 2):  # A traceback could quote the text.
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    tempfile.tempdir = folder
    try:
        import pyttsx3

        if sys.platform == "linux":
            if not shutil.which("aplay"):
                return
            from pyttsx3.drivers.espeak import EspeakDriver

            os.system = _played  # type: ignore[assignment]
            # pyttsx3 calls this ahead of each utterance, where it cancels a new rate that espeak has yet to apply.
            EspeakDriver.stop = lambda _: None
        engine, finished = pyttsx3.init(), threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        voices = {each.name: each.id for each in engine.getProperty("voices")}
        usual = engine.getProperty("voice")
        while True:
            text, voice, rate_wpm = pipe.recv()
            if text:
                engine.proxy.setBusy(True)  # As when new. Otherwise the next commands race the last utterance's end.
                chosen = (each for name, each in voices.items() if name.casefold() == voice.casefold())
                engine.setProperty("voice", next(chosen, usual))
                engine.setProperty("rate", rate_wpm)
                finished.clear()
                # SAPI would read "<" as the start of markup.
                engine.say(text.replace("<", " less than "))
                engine.runAndWait()
                finished.wait()
                time.sleep(_WIND_DOWN_S)
            pipe.send(sorted(voices))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
