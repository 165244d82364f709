"""Which edits may be made while text is selected."""

from signkeys.core.edits import Action, Edit
from signkeys.core.field import Selection
from signkeys.core.keys import IN_PLACE_LETTERS, Key, Modifier

_MOVES = ("left", "right", "up", "down", "home", "end", "page-up", "page-down")
_COMMANDS = ((Modifier.CTRL,), (Modifier.SUPER,))


def would_harm(edit: Edit, selection: Selection, one_line: bool) -> bool:
    """A word or a paste replaces a short selection. Nothing else does, and nothing a long one."""
    if selection is Selection.NONE:
        return False
    if edit.action is Action.TYPE:
        return selection is Selection.LONG or edit.text.isspace()
    if edit.action is not Action.KEY:
        return False
    key = Key(edit.text)
    return (_pastes(key) and selection is Selection.LONG) or (_inserts(key) and (key.name == "space" or not one_line))


def may_replace(edit: Edit) -> bool:
    return would_harm(edit, Selection.LONG, one_line=False)


def selection_after(edit: Edit, selection: Selection) -> Selection:
    """For a field that cannot be read, going by our own keys alone."""
    if edit.action is not Action.KEY:
        return Selection.NONE
    key = Key(edit.text)
    if key.name == "a" and key.modifiers in _COMMANDS:
        return Selection.LONG
    if key.name in _MOVES and Modifier.SHIFT in key.modifiers:
        along_the_line = key.name in ("left", "right") or (key.name in ("home", "end") and len(key.modifiers) == 1)
        return Selection.SHORT if along_the_line and selection is not Selection.LONG else Selection.LONG
    keeps = key.prints and key.name in IN_PLACE_LETTERS
    return selection if keeps or key.name in ("esc", "menu") else Selection.NONE


def _pastes(key: Key) -> bool:
    return (key.name == "v" and bool({*key.modifiers} & {Modifier.CTRL, Modifier.SUPER})) or key == "shift+insert"


def _inserts(key: Key) -> bool:
    """With Ctrl, Enter and Space put in a page break and a hard space."""
    switches = {Modifier.ALT, Modifier.SUPER} | ({Modifier.CTRL} if key.name == "tab" else set())
    return key.name in ("enter", "tab", "space") and not switches & {*key.modifiers}
