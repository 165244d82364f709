"""`signkeys evaluate`: error rates by signer and by letter."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from signkeys.capture.files import read_picture
from signkeys.capture.takes import LandmarkTake, holds_takes, read_takes
from signkeys.core.errors import SignKeysError, tell
from signkeys.engine.replay import replay_file, replay_take
from signkeys.engine.scorer import FrameScorer
from signkeys.evaluation.choices import Method
from signkeys.evaluation.confusion import check_picture, save_confusion
from signkeys.evaluation.labels import UNNAMED_SIGNER, read_labels
from signkeys.evaluation.paper import PaperPipeline
from signkeys.evaluation.progress import progress
from signkeys.evaluation.sign_videos import read_sign_videos
from signkeys.evaluation.stream_table import print_table, ranks_by_stream
from signkeys.evaluation.tally import MISSING, Tally
from signkeys.profiles.active import user_choices
from signkeys.recognition.recogniser import Recogniser

_NAMES = {MISSING: "nothing", " ": "space", "\n": "Enter", "\t": "Tab"}


@dataclass(frozen=True)
class _Case:
    text: str
    signer: str
    read: Callable[[], str]


def print_evaluation(file: Path, confusion: Path | None, method: Method, models: Path, profile: str | None) -> int:
    """Returns the exit status. A bad file in a table is reported, and the others are still measured."""
    if confusion:
        check_picture(confusion)
    unit, cases_in = ("takes", _takes) if holds_takes(file) else ("files", _files)
    cases = cases_in(file, method, models, profile)
    everyone, signers = Tally(), defaultdict[str, Tally](Tally)
    for case in progress(cases, "Reading"):
        try:
            typed = case.read()
        except SignKeysError as error:
            tell(error)
            continue
        everyone.add(case.text, typed)
        signers[case.signer].add(case.text, typed)

    console = Console(markup=False, emoji=False, highlight=False, width=120)
    console.print(_by_signer([*sorted(signers.items()), ("all", everyone)], unit), _by_letter(everyone))
    if unread := len(cases) - everyone.files:
        console.print(f"{unread} of {len(cases)} files could not be read, and are left out of these figures.")
    if confusion:
        save_confusion(everyone, confusion)
    return 1 if unread else 0


def print_sign_evaluation(file: Path, models: Path) -> int:
    videos, unread = read_sign_videos(file)
    print_table({"": ranks_by_stream(videos, models)})
    return 1 if unread else 0


def _files(table: Path, method: Method, models: Path, profile: str | None) -> list[_Case]:
    labels, read = read_labels(table), _reader(method, models, profile)
    return [_Case(label.text, label.signer, partial(read, label.file)) for label in labels]


def _takes(file: Path, method: Method, models: Path, profile: str | None) -> list[_Case]:
    if method is Method.PAPER:
        raise SignKeysError(f"{file}: the paper's pipeline reads pictures, and takes have none.")
    takes = read_takes(file)
    if takes[0].text is None:
        raise SignKeysError(f"{file}: it has no array `text`, so there is nothing to measure against.")
    recogniser, (settings, fitted) = Recogniser(models), user_choices(profile, models)

    def read(take: LandmarkTake) -> str:
        return replay_take(take, recogniser, settings, models, fitted).text

    return [
        _Case(" ".join(str(take.text).split()), take.signer or UNNAMED_SIGNER, partial(read, take)) for take in takes
    ]


def _reader(method: Method, models: Path, profile: str | None) -> Callable[[Path], str]:
    if method is Method.PAPER:
        if not (models / "paper.onnx").exists():
            raise SignKeysError(
                "Train the paper's pipeline with `train --baseline`, and name its folder with --models."
            )
        paper = PaperPipeline(models)
        return lambda file: paper.letter_in(read_picture(file))
    scorer, (settings, fitted) = (
        FrameScorer(models, second_tier=method is not Method.TIER_1),
        user_choices(profile, models),
    )
    return lambda file: replay_file(file, scorer, settings, models, fitted).text


def _by_signer(rows: list[tuple[str, Tally]], unit: str) -> Table:
    table = Table("signer", unit, "exactly right", "characters", "errors", "error rate", box=box.MARKDOWN)
    for signer, tally in rows:
        exact, rate = _percent(tally.exact, tally.files), _percent(tally.errors, tally.characters)
        table.add_row(signer, str(tally.files), exact, str(tally.characters), str(tally.errors), rate)
    return table


def _by_letter(tally: Tally) -> Table:
    table = Table("letter", "signed", "errors", "error rate", "read as", box=box.MARKDOWN)
    for letter in sorted({signed for signed, _ in tally.confusions}, key=lambda each: (not each, each)):
        outcomes = tally.outcomes(letter)
        wrong = [(typed, count) for typed, count in outcomes.most_common() if typed != letter]
        errors, signed = sum(count for _, count in wrong), outcomes.total() if letter else 0
        read_as = ", ".join(f"{_NAMES.get(typed, typed)} {count}" for typed, count in wrong[:6])
        table.add_row(_NAMES.get(letter, letter), str(signed), str(errors), _percent(errors, signed), read_as)
    return table


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"
