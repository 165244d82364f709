import base64
import json
import resource
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from signkeys.core.errors import SignKeysError
from signkeys.core.signs import Command, Phrase
from signkeys.profiles.fitted import fit_profile
from signkeys.profiles.folder import Profiles, read_profile
from signkeys.profiles.format import Profile
from tests.support.signing import play, sightings

FORMAT_1 = Path(__file__).with_name("profile-format-1.signkeys")
"""As the first release saved it. Never write it afresh: every later release has to open this very file."""
NO_FEATURES = {"words": {"__all__": {"takes": {"__all__": {"features"}}}}}
FORMAT_2, FORMAT_3 = (FORMAT_1.with_name(f"profile-format-{each}.signkeys") for each in (2, 3))


def samples_of(profile):
    """As format 1 had them."""
    hands = {name: np.concatenate([each.hands for each in its]) for name, its in profile.learned.showings.items()}
    return {name: base64.b64encode(each.tobytes()).decode() for name, each in hands.items()}


@pytest.mark.parametrize("frames", [1, 12, 13, 25, 300])
def test_no_sample_of_format_1_is_lost_on_opening_or_saving(tmp_path, frames):
    hands = np.random.default_rng(frames).normal(size=(frames, 21, 3)).astype("<f4")
    samples = {"wake": base64.b64encode(hands.tobytes()).decode()}
    (tmp_path / "old").write_bytes(altered(samples=samples, commands={"wake": "own"}))
    saved = Profiles().load(Profiles().add_from(tmp_path / "old"))
    assert (saved.version, samples_of(saved), saved.learned.commands) == (3, samples, {"wake": "own"})


def test_a_profile_of_format_2_opens_whole_and_works():
    profile = read_profile(FORMAT_2)
    added = {"version": 3, "own_words": [], "results": []}
    assert json.loads(profile.model_dump_json(exclude=NO_FEATURES)) == json.loads(FORMAT_2.read_bytes()) | added
    assert play(sightings("a<bent-v>"), fitted=fit_profile(profile))[0].texts[0] == "At"


def test_a_profile_of_format_3_opens_whole():
    assert json.loads(read_profile(FORMAT_3).model_dump_json()) == json.loads(FORMAT_3.read_bytes())


def test_a_profile_of_format_1_opens_whole_and_works():
    profile, stored = read_profile(FORMAT_1), json.loads(FORMAT_1.read_bytes())
    assert (profile.name, profile.hand, profile.learned.commands) == ("Zoë", "left", {Command.ENTER: "off"})
    assert json.loads(profile.model_dump_json(exclude=NO_FEATURES))["words"] == stored["words"]
    assert samples_of(profile) == stored["samples"]
    fitted = fit_profile(profile)
    assert fitted.words.meanings == [Phrase("thank you 👍")]
    assert play(sightings("a<bent-v>"), fitted=fitted)[0].texts[0] == "At"


def test_create_rename_export_import_delete(home, tmp_path):
    profiles = Profiles()
    assert profiles.add_from(FORMAT_1) == "Zoë"
    assert profiles.create("  Bo  Li ") == "Bo Li"
    assert profiles.rename("ZOË", "Ann") == "Ann"
    assert profiles.rename("ann", "ANN") == "ANN"
    profiles.export("Ann", tmp_path / "out")
    assert profiles.add_from(tmp_path / "out") == "ANN 2"
    profiles.delete("ann")
    assert profiles.names() == ["ANN 2", "Bo Li"]
    assert samples_of(profiles.load("ann 2")) == samples_of(read_profile(FORMAT_1))
    assert [path.stat().st_mode & 0o077 for path in [home / "profiles", *(home / "profiles").iterdir()]] == [0] * 3
    for clash in (lambda: profiles.create("bo li"), lambda: profiles.rename("ANN 2", "Bo Li")):
        with pytest.raises(SignKeysError, match="already"):
            clash()


def altered(**changes):
    return json.dumps(json.loads(FORMAT_1.read_bytes()) | changes).encode()


def with_word(**changes):
    return altered(words=[json.loads(FORMAT_1.read_bytes())["words"][0] | changes])


BAD = {
    **{
        name: (altered(name=name), "cannot name") for name in ("../x", "a/b", "a\\b", "..", "", "nul", "x" * 300, "a\0")
    },
    "cut short": (FORMAT_1.read_bytes()[:900], "damaged"),
    "a pickle": (b"\x80\x04K\x01.", "damaged"),
    "deeply nested": (b"[" * 100_000, "damaged"),
    "newer": (altered(version=4), "newer SignKeys"),
    "no Base64": (altered(samples={"a": "?"}), "samples"),
    "too few numbers": (altered(samples={"a": "AAAAAA=="}), "samples"),
    "not numbers": (altered(samples={"a": "/" * 336}), "no landmarks"),
    "a hand of no size": (altered(samples={"a": "A" * 336}), "no landmarks"),
    "an unknown shape": (altered(samples={"j": json.loads(FORMAT_1.read_bytes())["samples"]["t"]}), "neither"),
    "a setting that is not personal": (altered(settings={"camera": "http://x"}), "no setting of a profile"),
    "a setting out of range": (altered(settings={"pause_s": 99}), "settings"),
    "a word that presses Enter": (with_word(text="rm -r x\ny"), "one line"),
    "an unknown command": (with_word(command=True), "no command"),
}


@pytest.mark.parametrize("case", BAD, ids=lambda case: repr(case[:20]))
def test_a_bad_import_is_refused_and_changes_nothing(home, tmp_path, case):
    (file := tmp_path / "gift").write_bytes(BAD[case][0])
    with pytest.raises(SignKeysError, match=f"gift: .*{BAD[case][1]}"):
        Profiles().add_from(file)
    assert sorted(tmp_path.rglob("*")) == [file, home]


def test_an_oversized_import_is_refused_unread(tmp_path):
    with (tmp_path / "gift").open("wb") as file:
        file.truncate(10**10)
    with pytest.raises(SignKeysError, match="larger than"):
        Profiles().add_from(tmp_path / "gift")


SAVE = "from signkeys.profiles.folder import *; Profiles().update('Zoë', lambda old: old.changed(hand='right'))"


@pytest.mark.slow
@pytest.mark.parametrize(("moment", "hand"), [("fsync", "left"), ("replace", "left"), ("unlink", "right")])
def test_a_kill_in_the_middle_of_a_save_leaves_the_old_profile_or_the_new(home, moment, hand):
    profiles = Profiles()
    profiles.add_from(FORMAT_1)
    die = f"import os, signkeys.profiles.folder; os.{moment} = lambda *_, **__: os.kill(os.getpid(), 9)\n"
    assert subprocess.run([sys.executable, "-c", die + SAVE]).returncode == -signal.SIGKILL
    assert (profiles.names(), profiles.load("Zoë").hand) == (["Zoë"], hand)
    profiles.update("Zoë", lambda profile: profile)
    assert list((home / "profiles").iterdir()) == [profiles.path("Zoë")]
    subprocess.run([sys.executable, "-c", die + SAVE])
    profiles.delete("Zoë")
    assert list((home / "profiles").iterdir()) == []


@pytest.mark.slow
def test_a_full_disk_loses_nothing(home):
    Profiles().add_from(FORMAT_1)
    before = Profiles().path("Zoë").read_bytes()
    done = subprocess.run(
        [sys.executable, "-B", "-c", SAVE],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert "not saved, and left as it was" in done.stderr
    assert [path.read_bytes() for path in (home / "profiles").iterdir()] == [before]


def test_a_damaged_profile_is_never_saved_over():
    profiles = Profiles()
    profiles.save(Profile(name="Bo"))
    profiles.path("Bo").write_text("{")
    with pytest.raises(SignKeysError, match="damaged"):
        profiles.update("Bo", lambda profile: profile)
    assert profiles.path("Bo").read_text() == "{"
