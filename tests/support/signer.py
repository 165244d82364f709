"""The real service on the real desktop, with scripted scores for a camera. Each line that it reads is signed, at
three times its pace, and is answered with what the status showed and the voice said meanwhile. A line that names a
file of takes and a number plays that take, and one that begins with a pace is signed at that pace. With the argument
"windows", it has its tray, strip, overlay and windows."""

import json
import re
import sys
import threading
import time
from collections import deque
from pathlib import Path

from signkeys.capture.takes import read_takes
from signkeys.core.frame import Frame
from signkeys.engine.scorer import FrameScorer, watch_take
from signkeys.profiles.signer_config import SignerConfig
from signkeys.service import service as module
from signkeys.service.events import StatusChanged
from signkeys.service.log import start_log
from signkeys.service.machine import Machine
from signkeys.service.service import Service
from signkeys.settings.model import Speech
from signkeys.synthetic.style import Style
from signkeys.ui.display import start_qt
from tests.support.desktop import wait_for
from tests.support.machine import ROOM, FakeSpeaker
from tests.support.signing import recogniser, sightings


class ScriptedCamera:
    slowed = False

    def __init__(self):
        self.waiting, self.time_s, self.speed = deque(), 0.0, 3

    def read(self, wait_s, resting):
        time.sleep(1 / 30 / self.speed)
        self.time_s += 1 / 30
        self.scores = self.waiting.popleft()[1] if self.waiting else None
        return Frame(ROOM[0], self.time_s)

    def close(self):
        pass


class ScriptedScorer(FrameScorer):
    def see(self, frame, *_):
        self.frame = frame
        return camera.scores


def sign_each_line():
    assert wait_for(lambda: shown and shown[-1].ready)
    for line in sys.stdin:
        shown[:-1], speaker.said = [], []
        if recorded := re.fullmatch(r"(.+\.npz) (\d+)\n", line):
            seen = list(watch_take(read_takes(Path(recorded[1]))[int(recorded[2])], recogniser()))
        else:
            seen = sightings(line.strip("\n"), Style(25))
        camera.speed = 1 if recorded or re.match(r"<\d+wpm>", line) else 3
        if recorded:  # Each is by another person, in another seat.
            service._engine.owner.release()
        camera.waiting.extend([(0, None)] * 20 + seen + [(0, None)] * 25)
        wait_for(lambda: not camera.waiting, 60)
        service._typist.finish(10)
        time.sleep(0.05)
        last, words = shown[-1], sorted({each.word + each.unsent for each in shown})
        facts = {
            "state": last.state,
            "modes": last.modes,
            "hint": last.hint,
            "dropped": last.dropped,
            "caret": last.whereabouts.caret,
            "seconds": len(seen) / 30,
            "hesitated": any(each.hesitates for each in shown),
            "page": last.page and last.page.title,
        }
        print(json.dumps(facts | {"words": words, "said": speaker.said}), flush=True)


if __name__ == "__main__":
    start_log()
    camera, speaker, shown, module.FrameScorer = ScriptedCamera(), FakeSpeaker(), [], ScriptedScorer
    machine = Machine(open_source=lambda *_: camera, open_speaker=lambda: speaker)
    service = Service(config := SignerConfig(speech=Speech.LETTER, standby_after_s=3600), machine, awake=True)
    service.subscribe(lambda event: shown.append(event.status) if isinstance(event, StatusChanged) else None)
    threading.Thread(target=service.run, daemon=True).start()
    if "windows" not in sys.argv:
        sign_each_line()
    else:
        application = start_qt()
        from signkeys.ui.app import Windows, show_windows
        from signkeys.ui.link import ServiceLink

        threading.Thread(target=sign_each_line, daemon=True).start()
        show_windows(application, Windows(application, ServiceLink(service, config)), None, False, bool)
