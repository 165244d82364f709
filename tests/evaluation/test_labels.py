import pytest

from signkeys.core.errors import SignKeysError
from signkeys.evaluation.labels import Label, read_labels
from signkeys.evaluation.tally import Tally
from tests.support.command import file_with


@pytest.mark.parametrize(
    "content",
    [
        'file,text,signer\nclips/a.mp4,"hi, you",ann\nb.mp4,,ann\n',
        "\ufeffFile;Text;Signer\r\nclips\\a.mp4;Hi, You;ann\r\n;;\r\n\r\nb.mp4;;ANN\r\n",
        "My recordings\n\nsigner\tnote\tfile\ttext\nann\tx\t clips/a.mp4 \thi,  you\nann\t\tb.mp4\n",
    ],
)
def test_labels_as_spreadsheets_save_them(tmp_path, content):
    wanted = [Label(tmp_path / "clips" / "a.mp4", "hi, you", "ann"), Label(tmp_path / "b.mp4", "", "ann")]
    assert read_labels(file_with(tmp_path, content)) == wanted


def test_labels_need_no_signer_and_may_be_absolute(tmp_path):
    (label,) = read_labels(file_with(tmp_path, f"file,text\n{tmp_path.parent / 'a.png'},a\n"))
    assert (label.file, label.text) == (tmp_path.parent / "a.png", "a")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("file,text\n", "no rows"),
        ("file,text\na.mp4,hi, you\n", "line 2: too many cells"),
        ("file,text\n,a\n", "line 2: no file"),
        ('file,text\na.mp4,"hi\nb.mp4,b\n', "well-formed"),
        ("file,text\né.mp4,a\n".encode("cp1252"), "UTF-8"),
    ],
)
def test_bad_labels_name_the_cause(tmp_path, content, cause):
    with pytest.raises(SignKeysError, match=cause):
        read_labels(file_with(tmp_path, content))


def test_character_error_rate():
    tally = Tally()
    for signed, typed in [("hello", "Helo "), ("cat", "xcut"), ("", "no"), ("a b", "A b")]:
        tally.add(signed, typed)
    assert (tally.errors, tally.characters, tally.exact, tally.files) == (5, 11, 1, 4)
