"""The files that users write: config.yaml and labels.csv."""

from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signkeys.settings.config import Config
from signkeys.settings.file import load_settings
from signkeys.settings.model import Pace, Settings
from tests.support.command import TOP, file_with


@pytest.mark.parametrize(
    "content",
    [
        "pace: steady\nsteady_hold_s: 1.5\nauto_capitals: false\ncamera: Desk Cam\n",
        "\ufeffPace: Steady\r\nSTEADY_HOLD_S: 1,5\r\n\r\nAuto capitals: OFF\r\ncamera: 'Desk Cam'\r\n",
        "---\n# Mine\npace:steady\n\tsteady-hold-s:\t1.5  # slow\n  auto_capitals: no\ncamera: Desk Cam",
    ],
)
def test_settings_as_people_type_them(tmp_path, content):
    loaded = load_settings(file_with(tmp_path, content))
    assert loaded.problems == ()
    assert loaded.settings == Settings(pace="steady", steady_hold_s=1.5, auto_capitals=False, camera="Desk Cam")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pause_s: 99", "pause_s: Input should be less than or equal to 5"),
        ("pause_s: nan", "pause_s"),
        ("suggestions: perhaps", "suggestions"),
        ("pace: automatic", "pace is set twice"),
        ("camera: [unclosed", "not of the form"),
        ("My settings", "not of the form"),
    ],
)
def test_a_bad_line_is_named_and_spoils_no_other(tmp_path, line, cause):
    loaded = load_settings(file_with(tmp_path, f"pace: steady\n{line}\nauto_capitals: off\n"))
    assert loaded.settings == Settings(pace="steady", auto_capitals=False)
    (problem,) = loaded.problems
    assert "line 2" in problem
    assert cause in problem


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("speech: off", {"speech": "off"}),
        ("Speech: No", {"speech": "off"}),
        ("speech: on", {"speech": "word"}),
        ("speech: By Sentence", {"speech": "sentence"}),
        ("profile: no", {"profile": "no"}),
        ("profile: 007", {"profile": "007"}),
        ("hotkey: Alt + Control + F9", {"hotkey": "ctrl+alt+f9"}),
        ("hotkey: none", {"hotkey": "off"}),
    ],
)
def test_a_setting_means_what_was_meant(tmp_path, line, meant):
    loaded = load_settings(file_with(tmp_path, line))
    assert (loaded.settings, loaded.problems) == (Settings(**meant), ())


def switches(config):
    return config.settings.read_fields, config.settings.remember_picks


@pytest.mark.parametrize(
    ("lines", "on"),
    [
        ("read_fields: of", (False, True)),
        ("read_fields off", (False, True)),
        ("Read feilds = off", (False, True)),
        ("read_field: off", (False, True)),
        ("read_fields: on\nread_fields: off", (False, True)),
        ("pause_s: 1read_fields: off", (False, True)),
        ("remeber_picks: off", (True, False)),
        ("remember_picks: 'off", (True, False)),
        ("pause_s: 99\nMy settings\nreader: [\nre", (True, True)),
    ],
)
def test_a_bad_line_that_may_mean_a_privacy_switch_turns_it_off(home, lines, on):
    running = Config()
    (home / "config.yaml").write_text(lines)
    running.refresh()
    assert switches(running) == switches(Config()) == on
    assert ("is off" in running.problems[0]) != all(on)


UNREADABLE = {
    "Latin-1": lambda file: file.write_bytes("read_fields: off  # Zoë".encode("latin-1")),
    "UTF-16": lambda file: file.write_bytes("read_fields: off".encode("utf-16-le")),
    "zeros": lambda file: file.write_bytes(bytes(40)),
    "too large": lambda file: file.write_text("#" * 100_001),
    "a folder": Path.mkdir,
}


@pytest.mark.parametrize("spoil", UNREADABLE.values(), ids=UNREADABLE)
def test_while_the_file_cannot_be_read_privacy_is_kept_and_so_is_the_camera(home, spoil):
    (file := home / "config.yaml").write_text("camera: Desk\nspeech: word\n")
    running = Config()
    file.unlink()
    spoil(file)
    running.refresh()
    assert switches(running) == switches(Config()) == (False, False)
    assert (running.settings.camera, running.settings.speech) == ("Desk", "off")
    assert "read_fields and remember_picks are off" in running.problems[0]


def test_a_bad_line_does_not_change_the_camera_while_running(home):
    (file := home / "config.yaml").write_text("camera: Desk\n")
    config = Config()
    file.write_text("camera: 'Desk\npace: steady\n")
    config.refresh()
    assert (config.settings.camera, config.settings.pace) == ("Desk", Pace.STEADY)


def test_a_file_that_was_locked_is_read_once_it_is_free(home, monkeypatch):
    (home / "config.yaml").write_text("remember_picks: off\n")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_text", Mock(side_effect=PermissionError(13, "Permission denied")))
        config = Config()
    assert switches(config) == (False, False)
    config.refresh()
    assert (switches(config), config.problems) == ((True, False), ())


@pytest.mark.parametrize("clear", [Path.unlink, lambda file: file.write_text("")], ids=["removed", "emptied"])
def test_an_editor_that_is_saving_turns_no_privacy_switch_on(home, clear):
    (file := home / "config.yaml").write_text("read_fields: off\n")
    config = Config()
    clear(file)
    config.refresh()
    assert switches(config) == (False, True)
    file.write_text("pace: steady\n")
    config.refresh()
    assert switches(config) == (True, True)


def test_a_change_rewrites_only_its_own_line(home):
    (home / "config.yaml").write_bytes("\ufeff# Mine\r\nPace: Steady  # for Anna\r\nspeech: off\r\n".encode())
    Config(camera="7").change(pace="automatic", overlay=False)
    assert (home / "config.yaml").read_text() == "# Mine\npace: automatic  # for Anna\nspeech: off\noverlay: off\n"


@pytest.mark.parametrize("broken", [b"pase: steady\n", b"pace: [\n", "voice: é\n".encode("utf-16")])
def test_a_broken_file_is_never_overwritten_and_changes_wait_for_its_mending(home, broken):
    (file := home / "config.yaml").write_bytes(broken)
    config = Config()
    config.change(speech="word")
    assert (file.read_bytes(), config.settings.speech, len(config.problems)) == (broken, "word", 2)
    file.write_text("pace: steady\n")
    config.refresh()
    assert (file.read_text(), config.problems) == ("pace: steady\nspeech: word\n", ())


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(codec="utf-8") | st.sampled_from(" #:'\"\n\u2028"), min_size=1))
def test_any_text_is_saved_as_it_is(text):
    Config().change(camera=text)
    assert (Config().settings.camera, Config().problems) == (text, ())


def test_every_setting_is_in_the_reference():
    reference = (TOP / "docs" / "developers" / "reference.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"| `{name}` |" not in reference] == []


def test_the_first_releases_file_opens_whole_and_is_saved_as_it_was(home):
    """That release wrote this file. Never write it afresh."""
    content = Path(__file__).with_name("config-of-0.1.0.yaml").read_text("utf-8")
    (home / "config.yaml").write_text(content, "utf-8")
    config = Config()
    assert (config.problems, config.settings.camera, config.settings.pace) == ((), "Desk Cam: 2", Pace.STEADY)
    assert len(config.settings.model_dump(exclude_defaults=True)) == len(content.splitlines()) == 19
    (home / "config.yaml").unlink()
    Config().change(**config.settings.model_dump(exclude_defaults=True))
    assert (home / "config.yaml").read_text("utf-8") == content
