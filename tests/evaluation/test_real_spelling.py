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


def test_all_the_real_spelling_together(scorer):
    labels = read_labels(DATA / "dev" / "spelling" / "labels.csv")
    learners = errors((label.text, replay_file(label.file, scorer, Settings())) for label in labels)
    fluent = sum(errors(replayed(f"fluent/{each}")) for each in ("sentences", "addresses", "words", "more-words"))
    assert learners <= 13
    assert learners + fluent <= 119


def test_a_single_word_or_letter_is_typed_or_else_offered():
    sets = "words", "letters", "more-words", "more-letters"
    offers = [result.offered for each in sets for _, result in replayed(f"fluent/{each}") if not result.text]
    assert len(offers) <= 10
    assert offers.count("") <= 3


@pytest.mark.parametrize(
    ("name", "most"),
    [("fluent/sentences", 21), ("fluent/words", 17), ("fluent/letters", 3), ("fluent/handshapes", 62)],
)
def test_fluent_signers(name, most):
    assert errors(replayed(name)) <= most


@pytest.mark.parametrize("change", [faster, at_half_the_rate])
@pytest.mark.parametrize(("name", "most"), [("fluent/sentences", 33), ("fluent/words", 26)])
def test_fluent_signers_faster_or_on_a_slow_camera(name, change, most):
    assert errors(replayed(name, change)) <= most


def test_other_signs_seldom_type_and_never_press_a_key():
    results = [result for _, result in replayed("fluent/signs", every=8)]
    assert sum(bool(result.text) for result in results) <= 0.05 * len(results)
    assert not {edit.action for each in results for edit in each.edits} & {Action.KEY, Action.BACKSPACE}


def test_touching_the_face_hardly_types():
    assert errors(replayed("face-touching", every=2)) <= 5
