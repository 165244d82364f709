"""Real espeak-ng, with ALSA's sound card replaced by a file."""

import os
import shutil
import time
from contextlib import closing
from ctypes.util import find_library
from pathlib import Path

import numpy as np
import pytest

from signkeys.core.edits import Action, Edit
from signkeys.engine.replay import replay
from signkeys.output import speech
from signkeys.output.echo import Echo
from signkeys.service.machine import open_speaker
from signkeys.settings.model import Settings
from tests.support.command import DEMO, DEMO_TEXT, signkeys
from tests.support.desktop import wait_for
from tests.support.machine import FakeSpeaker
from tests.support.signing import sightings

needs_espeak = pytest.mark.skipif(
    not (find_library("espeak-ng") and shutil.which("aplay")), reason="needs espeak-ng and aplay"
)


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    """A function that gives each utterance played so far."""
    conf, played = tmp_path / "alsa.conf", tmp_path / "played"
    played.mkdir()
    conf.write_text(f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "|cat >{played}/$(date +%%s%%N)" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(conf))
    return lambda: [np.fromfile(file, "<i2") for file in sorted(played.iterdir())]


def loud_s(sound):
    return (np.abs(sound[: len(sound) // 220 * 220].reshape(-1, 220)).max(axis=1) > 1000).sum() / 100


@pytest.mark.slow
@needs_espeak
def test_speaks_again_and_again_with_the_voice_and_rate_asked_for(loudspeaker):
    with closing(open_speaker()) as speaker:
        for voice, rate_wpm in (("", 300), ("", 100)) * 10 + (("french (france)", 100),):
            speaker.say("good morning 77", voice, rate_wpm)
            speaker.wait()
    *english, french = loudspeaker()
    fast, slow = (list(map(loud_s, english[first::2])) for first in (0, 1))
    assert (speaker.problem, "French (France)" in speaker.voices) == ("", True)
    assert 0.3 < min(fast) <= max(fast) < 0.6 * min(slow)
    assert abs(len(french) - len(english[-1])) > 500


@pytest.mark.slow
@needs_espeak
def test_the_service_speaks_each_word(loudspeaker, desktop, home):
    (home / "config.yaml").write_text("speech: word\n")
    text = desktop.window("qt")
    env = desktop.env | {"ALSA_CONFIG_PATH": os.environ["ALSA_CONFIG_PATH"]}
    assert signkeys("run", "--no-ui", "--awake", "--source", DEMO, env=env).returncode == 0
    assert (text(DEMO_TEXT), [loud_s(each) > 0.15 for each in loudspeaker()]) == (DEMO_TEXT, [True] * 3)


@pytest.mark.slow
@needs_espeak
def test_speech_that_hangs_is_killed_and_never_waited_for(tmp_path, monkeypatch):
    (player := tmp_path / "aplay").write_text(f'#!/bin/sh\necho "$1" >{tmp_path}/heard\nexec sleep 600\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with closing(open_speaker()) as speaker:
        speaker.say("", "", 170)
        speaker.wait()
        monkeypatch.setattr(speech, "_START_S", 2)
        for _ in range(50):  # None of these can end, so a call that waited would hang the test.
            speaker.say("a", "", 170)
        assert wait_for(lambda: speaker.speaking)
        assert wait_for(lambda: "hung" in speaker.problem)
    time.sleep(0.1)
    assert not Path((tmp_path / "heard").read_text().strip()).exists()


@pytest.mark.parametrize("variable", ["PATH", "ALSA_CONFIG_PATH"], ids=["no player", "no sound device"])
def test_missing_speech_is_a_problem_with_a_remedy(monkeypatch, variable):
    monkeypatch.setenv(variable, os.devnull)
    with closing(open_speaker()) as speaker:
        speaker.say("hello", "", 170)
        speaker.wait()
    assert "Install espeak-ng" in speaker.problem


def said(edits, by, private=False):
    speaker = FakeSpeaker()
    Echo(speaker).hear(edits, Settings(speech=by), private)
    return speaker.said


@pytest.mark.parametrize(
    ("by", "heard"),
    [
        ("off", []),
        ("letter", ["S", "o", "space", "x", "backspace", "g", "o", ".", "space", "O", "k", "enter"]),
        ("word", ["So", "go.", "Ok"]),
        ("sentence", ["So go.", "Ok"]),
    ],
)
def test_echo(by, heard):
    edits = replay(sightings("so x<backspace>go<keys>d ok<enter>"), Settings()).edits
    assert said(edits, by) == heard
    assert said([Edit(Action.TYPE, "secret ")], by, private=True) == []


def test_a_word_is_spoken_when_it_ends_though_its_space_waits():
    assert said(replay(sightings("so "), Settings()).edits, "word") == ["So"]
