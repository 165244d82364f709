from itertools import count

import cv2
import pytest

from signkeys.core.edits import Key
from signkeys.core.scores import LETTERS, Scores
from signkeys.core.signs import shape_of
from signkeys.evaluation.labels import read_labels
from signkeys.profiles.enrolment import enrol
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.folder import Profiles
from signkeys.profiles.format import CALIBRATED, Profile
from signkeys.profiles.shape_recorder import Phase, ShapeRecorder, prompts_for
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.handshapes import HANDSHAPES, pose
from signkeys.synthetic.style import Style
from tests.support.command import DATA, assert_one_message, needs_data, rows_of, signkeys
from tests.support.scenes import hand, scene
from tests.support.signing import play, recogniser, sightings

LIVELY = Camera(jitter_palms=0.004)
TURNED = Camera(jitter_palms=0.004, turn_deg=(14, -8, 9), left_handed=True)


def recorded(names, signing, camera=LIVELY, on_timer=False):
    recorder = ShapeRecorder(prompts_for(names), on_timer)
    for sighting in sightings(signing, Style(20), camera):
        if recorder.phase != Phase.DONE:
            recorder.see(*sighting)
    return recorder


def calibrated(forms, **choices):
    """`forms` is how this signer makes each letter or command."""
    signing = "".join(
        f"{shape if len(shape) == 1 else f'<{shape}>'}<{hold_s}> " for hold_s in (2.6, 1.8) for shape in forms.values()
    )
    return enrol(Profile(name="Ann", **choices), recorded(list(forms), signing).takes)


def typed_with(result, signing, camera=TURNED):
    return play(sightings(signing, camera=camera), fitted=fit_profile(result.profile))[0]


@pytest.mark.slow
def test_the_whole_alphabet_is_recorded_from_brief_holds_and_reads_rightly():
    names = [str(name) for name in CALIBRATED]
    shapes = [fit_profile(None).commands[name] if len(name) > 1 else name for name in names]
    signing = "".join(f"<{shape}><{hold_s}>" for hold_s in (1.5, 0.6) for shape in shapes)
    recorder = recorded(names, signing)
    assert recorder.phase == Phase.DONE
    result = enrol(Profile(name="Ann"), recorder.takes)
    assert (result.checked, result.right_after, result.refused) == (31, 31, {})
    assert typed_with(result, "the quick fox<backspace>g ").texts[0] == "The quick fog"


def test_a_signer_who_follows_each_prompt_is_done_in_two_minutes():
    """The hand takes each shape a moment after the recorder asks for it, so the time is the recorder's own."""
    recorder, ticks = ShapeRecorder(prompts_for(list(map(str, CALIBRATED))), on_timer=False), count()
    while recorder.phase is not Phase.DONE:
        at, points = recorder.at, pose(HANDSHAPES[shape_of(recorder.prompts[recorder.at].name)])
        for waited in count():
            seen = Scores(recogniser().score_landmarks(points), points) if waited > 15 else None
            recorder.see(time_s := next(ticks) / 30, seen)
            assert time_s < 120
            if recorder.at > at:
                break
    assert [len(takes) for takes in recorder.takes.values()] == [2] * len(CALIBRATED)


def test_an_own_form_wins_at_another_angle_and_harms_no_other_letter():
    result = calibrated({"t": "bent-v", "m": "3"})
    assert (result.checked, result.right_before, result.right_after) == (2, 0, 2)
    assert typed_with(result, "3a<bent-v>").texts[0] == "Mat"
    others = "".join(sorted(set(LETTERS) - {"t", "m"}))
    assert typed_with(result, others).texts == play(sightings(others, camera=TURNED))[0].texts


def test_redoing_one_letter_keeps_the_rest():
    first = calibrated({"t": "bent-v", "m": "3"}).profile
    again = enrol(first, recorded(["m"], "m<2.6> m<2>").takes)
    assert again.profile.samples["t"].tolist() == first.samples["t"].tolist()
    assert typed_with(again, "3ma<bent-v>").texts[0] == "Mat"


def test_letters_that_look_alike_are_pointed_out():
    assert [set(pair) for pair in calibrated({"e": "s", "s": "s", "w": "w"}).alike] == [{"e", "s"}]


def test_a_take_of_the_wrong_letter_is_not_kept():
    result = enrol(Profile(name="Ann"), recorded(["b"], "y<2.6> b<2>").takes)
    assert result.unsure == ["b"]
    assert typed_with(result, "by").texts[0] == "By"


def test_a_relaxed_hand_is_not_recorded():
    assert recorded(["a"], "<flat><5>").takes == {}


def test_a_shaking_hand_is_recorded_on_a_timer():
    assert recorded(["a"], "a<9>", Camera(0.005, tremor_hz=6), on_timer=True).phase == Phase.DONE


def test_a_command_can_have_another_handshape_or_none():
    result = calibrated({"enter": "7"}, commands={"enter": "own", "backspace": "off"})
    assert typed_with(result, "hi<enter><1> <backspace><1> ").keys == []
    assert typed_with(result, "hi7<1.2> ").keys == [Key.ENTER]


def test_a_command_may_not_have_a_letters_handshape():
    result = calibrated({"enter": "l"}, commands={"enter": "own"})
    assert result.refused == {"enter": "l"}
    saved = result.saved_over(Profile(name="Ann"))
    assert (saved.commands, saved.samples) == ({}, {})


@pytest.mark.slow
def test_calibrate_from_pictures(tmp_path):
    for at, roll in enumerate((-10, 0, 10)):
        cv2.imwrite(str(tmp_path / f"{at}.png"), scene(hand("3", (320, 240), roll=roll)))
    cv2.imwrite(str(tmp_path / "wall.png"), scene())
    (table := tmp_path / "labels.csv").write_text("file,text\nwall.png,t\n")
    assert signkeys("calibrate", "--profile", "Ann", "--from", table).returncode == 1
    assert Profiles().names() == []
    table.write_text("File;Text\r\n0.png;T\r\n1.png;T\r\nwall.png;a\r\n2.png;hello\r\n")
    result = signkeys("calibrate", "--profile", "Ann", "--from", table)
    assert (result.returncode, "0% before calibration and 100% after" in result.stdout) == (0, True)
    assert "wall.png: no hand" in result.stderr
    assert signkeys("replay", tmp_path / "2.png", "--profile", "ann").stdout == "t\n"
    assert_one_message(signkeys("calibrate", "--profile", "../x", "--from", table), "cannot name a profile")


def errors(table, *options):
    return next(int(row[4]) for row in rows_of(signkeys("evaluate", table, *options).stdout) if row[0] == "all")


@pytest.mark.slow
@needs_data
def test_calibrating_in_one_sitting_helps_in_another():
    folder = DATA / "dev" / "calibration"
    assert signkeys("calibrate", "--profile", "Dark", "--from", folder / "enrol.csv").returncode == 0
    assert errors(folder / "later.csv", "--profile", "Dark") <= errors(folder / "later.csv") - 4


@pytest.mark.slow
@needs_data
def test_calibration_mends_a_learners_own_s_and_t(tmp_path):
    clips = [each for each in read_labels(DATA / "dev" / "letters" / "labels.csv") if each.signer == "learner-0"]
    rows = [f"{each.file},{each.text}" for each in clips if each.text in "aelst"]
    (tmp_path / "labels.csv").write_text("\n".join(["file,text", *rows]))
    assert signkeys("calibrate", "--profile", "Learner", "--from", tmp_path / "labels.csv").returncode == 0
    words = [DATA / "dev" / "spelling" / "learner-0" / f"{word}.mp4" for word in ("as", "at")]
    texts = [signkeys("replay", *words, *more).stdout.splitlines() for more in ([], ["--profile", "Learner"])]
    assert [[text[-1] for text in each] for each in texts] == [["e", "l"], ["s", "t"]]
