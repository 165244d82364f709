"""Commands that write a file which the user names."""

import io
import resource
import sys
from functools import partial

import pytest

from signkeys.cli.main import app
from signkeys.core.errors import SignKeysError
from signkeys.settings.store import write_whole
from tests.support.command import assert_one_message, signkeys

WRITERS = {
    "export FILE": "signkeys.cli.calibrate.export_practice",
    "film hi FILE": "signkeys.synthetic.film.film_spelling",
    "film --chart FILE": "signkeys.synthetic.chart.save_chart",
    "evaluate labels.csv --confusion FILE": "signkeys.evaluation.evaluate.print_evaluation",
    "measure dev --curve FILE": "signkeys.evaluation.measure.report.print_figures",
}


@pytest.fixture(params=WRITERS)
def writes(request, tmp_path, monkeypatch):
    """Whether the command gets as far as its work. `answer` is typed at a terminal."""

    def writes(content, *options, answer=None):
        calls, stdin = [], io.StringIO("y\n" if answer is None else f"{answer}\n")
        stdin.isatty = lambda: answer is not None
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(WRITERS[request.param], lambda *_: calls.append(True) or 0)
        monkeypatch.chdir(tmp_path)
        if content is not None:
            (tmp_path / "FILE").write_text(content)
        try:
            app([*request.param.split(), *options], standalone_mode=False)
        except SignKeysError as error:
            assert str(error) == "FILE exists, and is left as it was. Name another file, or add --force."
        return bool(calls)

    return writes


def test_a_script_replaces_a_file_only_with_force(writes):
    assert (writes(None), writes(""), writes("mine"), writes("mine", "--force")) == (True, True, False, True)


def test_a_person_is_asked_and_enter_means_no(writes):
    assert [writes("mine", answer=answer) for answer in ("", "n", "y")] == [False, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["film hi mine.mp4", "film hi mine.avi", "film --chart mine.png"])
def test_a_full_disk_is_reported_and_leaves_the_old_file(tmp_path, arguments):
    (folder := tmp_path / "mine").mkdir()
    (file := folder / arguments.split()[-1]).write_text("mine")
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (10_000, 10_000))
    assert_one_message(signkeys(*arguments.split(), "--force", cwd=folder, preexec_fn=full), "left as it was")
    assert (list(folder.iterdir()), file.read_text()) == ([file], "mine")


def test_files_that_belong_together_are_all_written_or_none_is(tmp_path):
    (folder := tmp_path / "models").mkdir()
    (first := folder / "first").write_text("old")
    with pytest.raises(SignKeysError, match="second"):
        write_whole({first: b"new", folder / "nowhere" / "second": b"new"})
    assert (list(folder.iterdir()), first.read_text()) == ([first], "old")
