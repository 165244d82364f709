"""Real people whom no model saw. Each bound leaves a few errors of room over its figure in the manual, since
trainings differ by that much, and the tracker's last digits differ between processors."""

import pytest

from signkeys.capture.takes import read_takes
from signkeys.core.edits import Action
from signkeys.engine.replay import replay_file, replay_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure.fluent import at_half_the_rate, faster
from signkeys.evaluation.tally import Tally
from signkeys.settings.model import Settings
from tests.support.command import DATA, needs_data
from tests.support.signing import recogniser

pytestmark = [pytest.mark.slow, needs_data]


def replayed(name, change=lambda take: take, every=1):
    takes = read_takes(DATA / "dev" / f"{name}.npz")[::every]
    return [(take.text, replay_take(change(take), recogniser(), Settings())) for take in takes]


def errors(results):
    tally = Tally()
    for text, result in results:
        tally.add(text, result.text)
    return tally.errors


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("fluent/sentences", 21),
        ("fluent/words", 17),
        ("fluent/letters", 3),
        ("fluent/addresses", 58),
        ("fluent/handshapes", 62),
    ],
)
def test_fluent_signers(name, most):
    assert errors(replayed(name)) <= most


@pytest.mark.parametrize("change", [faster, at_half_the_rate])
@pytest.mark.parametrize(("name", "most"), [("fluent/sentences", 33), ("fluent/words", 26)])
def test_fluent_signers_faster_or_on_a_slow_camera(name, change, most):
    assert errors(replayed(name, change)) <= most


def test_learners(scorer):
    labels = read_labels(DATA / "dev" / "spelling" / "labels.csv")
    assert errors((label.text, replay_file(label.file, scorer, Settings())) for label in labels) <= 13


def test_other_signs_seldom_type_and_never_press_a_key():
    results = [result for _, result in replayed("fluent/signs", every=8)]
    assert sum(bool(result.text) for result in results) <= 10
    assert not {edit.action for each in results for edit in each.edits} & {Action.KEY, Action.BACKSPACE}


def test_touching_the_face_hardly_types():
    assert errors(replayed("face-touching", every=2)) <= 5
