import json
import os
import re
import shutil

import cv2
import pytest
import typer

from signkeys.cli.main import app
from signkeys.evaluation.labels import read_labels
from tests.support.command import DATA, DEMO, DEMO_TEXT, TOP, assert_one_message, ffmpeg, needs_data, rows_of, signkeys
from tests.support.scenes import hand, scene

pytestmark = pytest.mark.slow

NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for letter in "ly":
        cv2.imwrite(str(folder / f"{letter}.png"), scene(hand(letter, (320, 240))))
    cv2.imwrite(str(folder / "wall.JPG"), scene())
    shutil.copy(folder / "l.png", folder / "é [bold]:%d.png")
    ffmpeg("-i", DEMO, "-t", 3, "-g", 5, "-movflags", "faststart", folder / "indexed.mp4")
    for container in ("plain.mp4", "plain.mkv", "plain.avi"):
        ffmpeg("-i", folder / "indexed.mp4", "-g", 5, folder / container)
    for name in ("indexed.mp4", "plain.mp4", "plain.mkv", "plain.avi", "l.png", "wall.JPG"):
        whole = (folder / name).read_bytes()
        (folder / f"cut-{name}").write_bytes(whole[: len(whole) // 2])
    for name in ("words.mp4", "words.txt", "words.png"):
        (folder / name).write_text("Not a recording of anything.\n" * 500)
    (folder / "empty.mp4").touch()
    (folder / "folder.mp4").mkdir()
    ffmpeg("-f", "lavfi", "-i", "sine=duration=1", folder / "sound.wav")
    return folder


BAD = ["missing.mp4", "empty.mp4", "folder.mp4", "words.mp4", "words.txt", "words.png", "sound.wav"]
BAD += ["cut-indexed.mp4", "cut-plain.mp4", "cut-plain.mkv", "cut-plain.avi", "cut-l.png", "cut-wall.JPG"]


def test_demo_needs_no_display():
    result = signkeys("demo", env=NO_DISPLAY)
    assert (result.returncode, result.stdout) == (0, DEMO_TEXT + "\n")


def test_replay_json_has_a_line_a_file_in_order(files):
    names = [str(each) for each in (files / "y.png", DEMO, files / "wall.JPG", files / "é [bold]:%d.png")]
    result = signkeys("replay", "--json", *names)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr) == (0, "")
    assert [(line["file"], line["text"]) for line in lines] == list(zip(names, ["y", DEMO_TEXT, "", "l"], strict=True))
    events = lines[1]["events"]
    assert events[0] == {"t": events[0]["t"], "action": "type", "text": "H"}
    assert [event["t"] for event in events] == sorted(event["t"] for event in events)


def test_each_bad_file_gets_one_message_and_loses_no_other_result(files):
    result = signkeys("replay", "l.png", *BAD, "y.png", cwd=files)
    assert result.returncode == 1
    assert result.stdout == "l.png: l\ny.png: y\n"
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == BAD


@pytest.mark.parametrize("name", ["missing.mp4", "empty.mp4", "words.mp4", "cut-plain.mp4"])
def test_run_names_a_bad_file(files, name):
    assert_one_message(signkeys("run", "--no-ui", "--source", files / name), name)


def test_run_with_an_absent_camera():
    result = signkeys("run", "--no-ui", "--source", "63")
    assert_one_message(result, "No camera", "63")
    assert result.returncode == 3


@pytest.mark.parametrize("display", [{}, {"DISPLAY": "nonsense"}], ids=["unset", "malformed"])
def test_run_with_no_display(display):
    assert_one_message(signkeys("run", "--no-ui", "--source", DEMO, env=NO_DISPLAY | display), "no display")


def test_evaluate_counts_a_lost_hand_as_wrong_and_reports_a_bad_file(files, tmp_path):
    table, picture = files / "labels.csv", tmp_path / "confusion.png"
    table.write_text("file,text,signer\nl.png,l,[red]ann\ny.png,l,[red]ann\nwall.JPG,y,bo\nempty.mp4,a,bo\n")
    result = signkeys("evaluate", table, "--confusion", picture)
    rows = rows_of(result.stdout)
    assert ["[red]ann", "2", "50.0%", "2", "1", "50.0%"] in rows
    assert ["all", "3", "33.3%", "3", "2", "66.7%"] in rows
    assert ["y", "1", "1", "100.0%", "nothing 1"] in rows
    assert (result.returncode, "empty.mp4" in result.stderr) == (1, True)
    assert cv2.imread(str(picture)) is not None


def test_a_broken_setting_is_reported_and_the_rest_hold(home):
    (home / "config.yaml").write_text("pase: steady\nauto_capitals: off\n")
    result = signkeys("replay", DEMO)
    assert (result.returncode, result.stdout) == (0, DEMO_TEXT.lower() + "\n")
    assert "line 1: there is no such setting (did you mean pace?)" in result.stderr


@needs_data
def test_accuracy_on_strangers_pictures(tmp_path):
    labels = read_labels(DATA / "dev" / "stills" / "labels.csv")[::2]
    (table := tmp_path / "half.csv").write_text(
        "file,text,signer\n" + "".join(f"{e.file},{e.text},{e.signer}\n" for e in labels)
    )
    rows = rows_of(signkeys("evaluate", table).stdout)
    right = {row[0]: float(row[2].rstrip("%")) for row in rows if len(row) == 6 and row[2].endswith("%")}
    assert right["all"] >= 92
    assert min(right.values()) >= 80


def test_run_with_a_tray_and_no_display():
    assert_one_message(signkeys("run", "--source", DEMO), "no display")


@pytest.mark.parametrize("command", [["replay", DEMO], ["run", "--source", DEMO]])
def test_a_profile_that_does_not_exist_is_named(command):
    assert_one_message(signkeys(*command, "--profile", "Ann"), 'no profile "Ann"')


def test_toggle_with_nothing_running():
    assert_one_message(signkeys("toggle"), "not running")


def test_doctor_gives_a_remedy_for_each_failure(tmp_path):
    cv2.imwrite(str(dark := tmp_path / "dark.png"), scene() // 12)
    result = signkeys("doctor", "--source", dark)
    lines = {line.split()[1]: line for line in result.stdout.splitlines()}
    assert result.returncode == 1
    assert {name for name, line in lines.items() if line.startswith("FAIL")} >= {"Light", "Keyboard", "Tray"}
    assert [lines[name][:2] for name in ("Camera", "Models", "Settings")] == ["ok"] * 3
    assert "Turn on a light" in lines["Light"]


def test_doctor_finds_all_well_on_a_desktop(desktop):
    desktop.tray_host()
    result = signkeys("doctor", "--source", DEMO, env=desktop.env)
    assert (result.returncode, len(result.stdout.splitlines())) == (0, 8), result.stdout


def test_film_makes_a_clip_that_is_read_and_a_chart(tmp_path):
    clip, chart = tmp_path / "a clip.mp4", tmp_path / "chart.png"
    assert signkeys("film", "By  me", clip, "--chart", chart).returncode == 0
    assert (signkeys("replay", clip).stdout, cv2.imread(str(chart)).shape) == ("By me\n", (260, 1540, 3))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["film", "é!", "a.mp4"], "letters"),
        (["film", "a" * 501, "a.mp4"], "500"),
        (["film", "hi", "nowhere/a.mp4"], "nowhere"),
        (["film", "--chart", "chart.txt"], ".png"),
        (["measure", "."], "no folder spelling"),
        (["evaluate", "labels.csv", "--confusion", "picture.txt"], ".png"),
    ],
)
def test_a_tool_names_what_is_wrong_and_writes_nothing(tmp_path, home, arguments, cause):
    assert_one_message(signkeys(*arguments, cwd=tmp_path), cause)
    assert list(tmp_path.iterdir()) == [home]


def test_every_command_and_option_is_in_the_manual_and_the_other_way_round():
    manual = "".join(page.read_text("utf-8") for page in (TOP / "docs").rglob("*.md"))
    commands = typer.main.get_command(app).commands
    options = {name for command in commands.values() for each in command.params for name in each.opts if "--" in name}
    assert set(re.findall(r"`signkeys ([a-z]+)", manual)) == set(commands)
    assert set(re.findall(r"(?:`|`[a-z]+ )(--[a-z-]+)", manual)) - {"--help"} == options
