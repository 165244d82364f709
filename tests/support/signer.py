"""The real service on the real desktop, with scripted scores for a camera. Each line that it reads is signed, at
three times its pace, and is answered with what the overlay showed and the voice said meanwhile."""

import json
import sys
import threading
import time
from collections import deque

from signkeys.core.frame import Frame
from signkeys.engine.scorer import FrameScorer
from signkeys.service import service as module
from signkeys.service.events import StatusChanged
from signkeys.service.log import start_log
from signkeys.service.machine import Machine
from signkeys.service.service import Service
from signkeys.settings.config import Config
from signkeys.settings.model import Speech
from signkeys.synthetic.style import Style
from tests.support.desktop import wait_for
from tests.support.machine import ROOM, FakeSpeaker
from tests.support.signing import sightings


class ScriptedCamera:
    slowed = False

    def __init__(self):
        self.waiting, self.time_s = deque(), 0.0

    def read(self, wait_s, resting):
        time.sleep(1 / 90)
        self.time_s += 1 / 30
        self.scores = self.waiting.popleft()[1] if self.waiting else None
        return Frame(ROOM[0], self.time_s)

    def close(self):
        pass


class ScriptedScorer(FrameScorer):
    def see(self, frame, *_):
        self.frame = frame
        return camera.scores


if __name__ == "__main__":
    start_log()
    camera, speaker, shown, module.FrameScorer = ScriptedCamera(), FakeSpeaker(), [], ScriptedScorer
    machine = Machine(open_source=lambda *_: camera, open_speaker=lambda: speaker)
    service = Service(Config(speech=Speech.LETTER, standby_after_s=3600), machine, awake=True)
    service.subscribe(lambda event: shown.append(event.status) if isinstance(event, StatusChanged) else None)
    threading.Thread(target=service.run, daemon=True).start()
    assert wait_for(lambda: shown and shown[-1].ready)
    for line in sys.stdin:
        shown[:-1], speaker.said = [], []
        camera.waiting.extend([(0, None)] * 20 + sightings(line.strip("\n"), Style(25)) + [(0, None)] * 25)
        wait_for(lambda: not camera.waiting)
        service._typist.finish()
        time.sleep(0.05)
        last, words = shown[-1], sorted({each.word + each.unsent for each in shown})
        print(
            json.dumps(
                {"state": last.state, "modes": last.modes, "hint": last.hint, "words": words, "said": speaker.said}
            ),
            flush=True,
        )
