"""Commands that write a file which the user names."""

import io
import sys

import pytest

from signkeys.cli.main import app
from signkeys.core.errors import SignKeysError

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
