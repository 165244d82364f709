import cv2
import pytest

from signkeys.decoding.events import Key
from signkeys.decoding.signs import Command
from signkeys.engine.enrolment import enrol
from signkeys.engine.personal import personal
from signkeys.engine.practice import Attempt
from signkeys.engine.proof import Proof
from signkeys.engine.recorder import Phase, ShapeRecorder, prompts_for
from signkeys.recognition.shapes import LETTERS
from signkeys.settings.model import Settings
from signkeys.settings.profile import CALIBRATED, Profile
from signkeys.settings.profiles import Profiles
from signkeys.training.labels import read_labels
from signkeys.training.signer.camera import Camera
from signkeys.training.signer.style import Style
from tests.command import DATA, assert_one_message, needs_data, signkeys
from tests.signing import play, sightings
from tests.test_cli import rows_of
from tests.test_tracking import hand, scene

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
    return play(sightings(signing, camera=camera), personal=personal(result.profile))[0]


def test_the_whole_alphabet_takes_about_two_minutes_and_reads_rightly():
    names = [str(name) for name in CALIBRATED]
    shapes = [personal(None).commands[name] if len(name) > 1 else name for name in names]
    signing = "".join(f"<{shape}><{hold_s}>" for hold_s in (1.5, 0.6) for shape in shapes)
    assert sightings(signing, Style(20))[-1][0] < 120
    recorder = recorded(names, signing)
    assert recorder.phase == Phase.DONE
    result = enrol(Profile(name="Ann"), recorder.takes)
    assert (result.checked, result.right_after, result.refused) == (31, 31, {})
    assert typed_with(result, "the quick fox<backspace>g ").texts[0] == "The quick fog"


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


def test_the_proof_names_the_command_that_failed():
    proof = Proof(Settings(), personal(None))
    for sighting in sightings("<wake><0.5> a<16> <wake><0.5> "):
        proof.see(*sighting)
    assert proof.results == {"wake": True, "backspace": False, "sleep": True}
    assert proof.failed() == [Command.BACKSPACE]


def test_practice_gives_the_speed_and_the_slips():
    attempt = Attempt("Hello  world", Settings(), personal(None))
    for sighting in sightings("hallo<flat>worlds<4>", Style(20)):
        attempt.see(*sighting)
    assert (attempt.finished, attempt.slips()) == (True, ["E was read as A", "S was extra"])
    assert attempt.words_a_minute == pytest.approx(20, abs=3)


def test_practice_shows_a_letter_that_waits_and_finishing_settles_it():
    attempt = Attempt("bad day", Settings(), personal(None))
    for sighting in sightings("bad<1>", Style(20))[:-20]:
        attempt.see(*sighting)
    assert (attempt.text, attempt.unsent) == ("Ba", "d")
    attempt.finish()
    assert (attempt.text, attempt.unsent) == ("Bad", "")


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


@needs_data
def test_calibrating_in_one_sitting_does_not_harm_another():
    folder = DATA / "dev" / "calibration"
    assert signkeys("calibrate", "--profile", "Dark", "--from", folder / "enrol.csv").returncode == 0
    assert errors(folder / "later.csv", "--profile", "Dark") <= errors(folder / "later.csv")


@needs_data
def test_calibration_mends_a_learners_own_s_and_t(tmp_path):
    clips = [each for each in read_labels(DATA / "dev" / "letters" / "labels.csv") if each.signer == "learner-0"]
    rows = [f"{each.file},{each.text}" for each in clips if each.text in "aelst"]
    (tmp_path / "labels.csv").write_text("\n".join(["file,text", *rows]))
    assert signkeys("calibrate", "--profile", "Learner", "--from", tmp_path / "labels.csv").returncode == 0
    words = [DATA / "dev" / "spelling" / "learner-0" / f"{word}.mp4" for word in ("as", "at")]
    texts = [signkeys("replay", *words, *more).stdout.splitlines() for more in ([], ["--profile", "Learner"])]
    assert [[text[-1] for text in each] for each in texts] == [["e", "l"], ["s", "t"]]
