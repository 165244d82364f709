import pytest

from signkeys.core.keys import Key
from signkeys.profiles.format import checked_meaning


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((each, "ctrl+s") for each in ("ctrl+s", "Ctrl+S", "CTRL-S", " control + s ", "ctrl s")),
        ("Shift+Ctrl+Page Down", "ctrl+shift+page-down"),
        ("cmd+option+esc", "alt+super+esc"),
        ("ctrl++", "ctrl++"),
        ("ctrl+-", "ctrl+-"),
        ("ctrl+plus", "ctrl++"),
        ("Escape", "esc"),
        ("Shift+Tab", "shift+tab"),
        ("F12", "f12"),
        ("Delete Word", "delete-word"),
        ("Select all", "select-all"),
    ],
)
def test_a_command_has_one_spelling(typed, name):
    assert checked_meaning(typed, command=True) == name == checked_meaning(name, command=True)


@pytest.mark.parametrize(
    "typed", ["", "s", "ctrl", "ctrl+", "ctrl+ss", "f13", "hyper+s", "ctrl+é", "ctrl+s;ls", "wake"]
)
def test_what_is_no_command_is_refused(typed):
    with pytest.raises(ValueError, match="there is no command"):
        checked_meaning(typed, command=True)


def test_a_key_knows_its_parts():
    key = Key("shift+ctrl++")
    assert (key.modifiers, key.name, key.prints) == (("ctrl", "shift"), "+", True)
