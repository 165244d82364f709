"""Speaks through pyttsx3, in a process of its own. Nothing here ever makes its caller wait for speech."""

import multiprocessing
import os
import shutil
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

_WAITING = 3  # Speech that has fallen further behind than this is dropped, oldest first.
_START_S, _CHARACTER_S = 8.0, 0.3  # How long an utterance may take before it counts as hung.
_WIND_DOWN_S = 0.05  # The driver goes on a little after it says that it has finished.


class Speaker:
    def __init__(self, prepare: Callable[[], None], remedy: str) -> None:
        """`prepare` is called in the speaking process, ahead of pyttsx3."""
        self._prepare, self._remedy = prepare, remedy
        self.speaking = False
        self.problem = ""
        self.voices: list[str] = []
        """Known once something, if only an empty text, has been said."""
        self._waiting: deque[tuple[str, str, int]] = deque(maxlen=_WAITING)
        self._thread, self._closed = ThreadPoolExecutor(1, "speech"), False
        self._voice: _Voice | None = None

    def say(self, text: str, voice: str, rate_wpm: int) -> None:
        self._waiting.append((text, voice, rate_wpm))
        self._thread.submit(self._say_next)

    def hush(self) -> None:
        """Drop what has not been said yet."""
        self._waiting.clear()

    def wait(self) -> None:
        self._thread.submit(int).result()

    def close(self) -> None:
        self._closed = True
        self._end_voice()
        self._thread.shutdown(cancel_futures=True)
        self._end_voice()  # One that was just starting.

    def _say_next(self) -> None:
        utterance = self._waiting.popleft()  # If it has been dropped, this job just fails.
        self.speaking = bool(utterance[0])
        try:
            voice = self._voice = self._voice or _Voice(self._prepare)
            if not self._closed:
                self.voices, self.problem = voice.say(*utterance), ""
        except (OSError, EOFError) as error:
            hung = isinstance(error, TimeoutError)
            self.problem = "Speech hung, and was restarted." if hung else f"Speech does not work. {self._remedy}"
            self._end_voice()
        self.speaking = False

    def _end_voice(self) -> None:
        voice, self._voice = self._voice, None
        if voice:
            voice.kill()


class _Voice:
    def __init__(self, prepare: Callable[[], None]) -> None:
        # On Linux pyttsx3 passes each utterance to aplay as a file. It stays in memory, and goes when we do.
        self._folder = tempfile.mkdtemp(prefix="signkeys-", dir="/dev/shm" if Path("/dev/shm").is_dir() else None)
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._folder, prepare), daemon=True)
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


def _serve(pipe: Connection, folder: str, prepare: Callable[[], None]) -> None:
    """Any failure ends this process, which is how the parent learns of it."""
    for descriptor in (1, 2):  # A traceback could quote the text.
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    tempfile.tempdir = folder
    try:
        import pyttsx3

        prepare()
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
