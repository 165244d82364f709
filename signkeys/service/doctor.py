"""Checks what SignKeys needs, and gives the remedy for whatever is missing."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from signkeys.capture.files import read_video
from signkeys.capture.source import RecordingEndedError, is_file, open_source
from signkeys.core.edits import State
from signkeys.core.errors import SignKeysError
from signkeys.core.frame import Frame
from signkeys.core.network import Network
from signkeys.core.resources import ASSETS, MODELS
from signkeys.core.streams import Stream
from signkeys.decoding.dictionary import large_trigram, own_trigram
from signkeys.engine.replay import replay
from signkeys.engine.scorer import FrameScorer
from signkeys.profiles.fitted import fit_learned, fit_profile, starter
from signkeys.profiles.folder import Profiles
from signkeys.profiles.harm import harm_in
from signkeys.recognition.likeness import Likeness
from signkeys.service.field_watcher import FieldWatcher
from signkeys.service.hints import TOO_DARK, unread_browser
from signkeys.service.machine import Machine, open_speaker
from signkeys.service.rate import SLOWED, FrameRate, too_slow
from signkeys.service.status import Report
from signkeys.service.typist import Typist
from signkeys.settings.config import Config
from signkeys.settings.model import Settings, Speech
from signkeys.tracking.body import BodyTracker
from signkeys.word_signs.video import LSTM, model_file

_WATCH_S, _PATIENCE_S = 2.0, 25.0  # A camera's first frames are dark, and some take long to open.
_KEYBOARD_S = 5.0
_DEMO_FRAMES, _DEMO_START = 60, "He"
_OFF = 'The camera is off or lent. Choose "Standby" in the menu.'
_NO_FIELDS = "Fields are not read, so switch private mode on yourself for a password."
_NO_PICTURE = "The camera has sent no picture. Wait a moment, or plug it in again."
_AT_REST = {
    State.STANDBY: ("SignKeys is on standby", "Nothing is typed until the wake sign, or Typing in the menu."),
    State.OFF: ("SignKeys is off", "Nothing is typed until you choose Standby or Typing in the menu."),
    State.LENT: ("The camera is lent", "SignKeys comes back when the other program has finished with it."),
}


class Finding(NamedTuple):
    name: str
    good: bool
    words: str
    stops_typing: bool = False

    @property
    def line(self) -> str:
        return f"{'ok  ' if self.good else 'FAIL'}  {self.name:9} {self.words}".rstrip()


def attempt(name: str, check: Callable[[], str], vital: bool = False) -> Finding:
    try:
        return Finding(name, True, check())
    except SignKeysError as error:
        return Finding(name, False, str(error), vital)


def own_report(settings: Settings) -> Report:
    """For when no service is running."""
    source = settings.camera
    frames, end_s, problem, rate = list[Frame](), time.monotonic() + _PATIENCE_S, "", FrameRate()
    slowed = False
    try:
        with closing(open_source(source)) as reader, suppress(RecordingEndedError):
            while time.monotonic() < end_s and (len(frames) < 2 or frames[-1].time_s < _WATCH_S):
                frames += filter(None, [reader.read(0.2)])
                slowed = reader.slowed
    except SignKeysError as error:
        problem = str(error)
    for frame in frames:
        rate.count(frame.time_s, is_file(source) or not frame.repeated)
    fields = FieldWatcher(machine := Machine(), settings.read_fields)
    with closing(fields), closing(Typist(machine, fields)) as typist:
        fields.wait_until_open(_PATIENCE_S)
        typist.check()
        typist.finish(_KEYBOARD_S)
        of_typing = str(typist.failure or typist.obstacle), fields.working, fields.unread_browsers()
    return Report.of(State.STANDBY, frames[-1] if frames else None, rate.fps, slowed, problem, *of_typing)


def findings_in(report: Report) -> list[Finding]:
    works = "Keystrokes can be sent. " + ("Fields are read." if report.reads_fields else _NO_FIELDS)
    problem = report.keyboard_problem
    keyboard = Finding("Keyboard", not problem, problem or works, bool(problem))
    browsers = [Finding("Browser", False, unread_browser(each)) for each in report.unread_browsers]
    return [*_of_the_camera(report), keyboard, *browsers]


def _of_the_camera(report: Report) -> list[Finding]:
    if not report.size_px or report.camera_problem:
        why = report.camera_problem or (_OFF if report.state in (State.OFF, State.LENT) else _NO_PICTURE)
        return [Finding("Camera", False, why, True)]
    dim, slow = TOO_DARK if report.dark else SLOWED if report.slowed else "", too_slow(report.fps)
    rate = f", at {report.fps:.0f} pictures a second" if report.fps else ""
    camera = Finding("Camera", not slow, slow or "It gives {} × {}{}.".format(*report.size_px, rate))
    return [camera, Finding("Light", not dim, dim or "Bright enough.")]


def verdict_on(findings: Sequence[Finding], state: State) -> tuple[str, str]:
    """A headline and what to do, for whatever stops the typing before all else."""
    stoppers, failed = [each for each in findings if each.stops_typing], [each for each in findings if not each.good]
    if state in _AT_REST and (state is not State.STANDBY or not stoppers):
        return _AT_REST[state]
    if stoppers:
        return f"Nothing can be typed: {_named(stoppers)}", ""
    return f"It types, but look at: {_named(failed)}" if failed else "All is well", ""


def _named(findings: Sequence[Finding]) -> str:
    return ", ".join(dict.fromkeys(each.name.lower() for each in findings))


def check_models() -> str:
    try:
        BodyTracker()
        Likeness(MODELS)
        own_trigram.__wrapped__(MODELS)
        large_trigram.__wrapped__()
        for name in (*Stream, LSTM):
            Network(model_file(MODELS, name))
        if words := fit_profile(None, starter_signs=True).words:
            words.vocabulary.remoteness(words.vocabulary.compare_take(next(iter(starter().values()))[0]))
        text = replay(FrameScorer().watch(islice(read_video(ASSETS / "demo.mp4"), _DEMO_FRAMES)), Settings()).text
    except (KeyError, ValueError, RuntimeError):
        text = ""
    if not text.startswith(_DEMO_START):
        raise SignKeysError("The models are damaged. Reinstall SignKeys: your profiles are kept.")
    return "They load, and read the demo."


def check_speech(settings: Settings) -> str:
    if settings.speech is Speech.OFF:
        return "It is switched off."
    with closing(open_speaker()) as speaker:
        speaker.say(".", "", 170)  # Which plays a silence.
        speaker.wait()
        if speaker.problem:
            raise SignKeysError(speaker.problem)
        return f"{len(speaker.voices)} voices."


def check_settings(config: Config) -> str:
    if config.problems:
        raise SignKeysError(" ".join(config.problems) + " Mend or delete that line.")
    return "They are in order."


def check_profile(name: str) -> str:
    if not name:
        return "No profile is chosen."
    profile = Profiles().load(name)
    if harm := harm_in(profile.learned, fit_learned(profile.learned)):
        remedy = (
            "Restore the previous calibration under Manage profiles, or calibrate" if profile.previous else "Calibrate"
        )
        raise SignKeysError(f'The calibration of "{profile.name}" does harm. {harm} {remedy} again.')
    return (
        f'The profile is "{profile.name}", and it is {"calibrated" if profile.learned.showings else "not calibrated"}.'
    )
