"""Each system's own keys for the usual shortcuts."""

from signkeys.core.keys import Key, Shortcut

_TABLE = {
    Shortcut.COPY: ("ctrl+c", "cmd+c"),
    Shortcut.CUT: ("ctrl+x", "cmd+x"),
    Shortcut.PASTE: ("ctrl+v", "cmd+v"),
    Shortcut.UNDO: ("ctrl+z", "cmd+z"),
    Shortcut.REDO: ("ctrl+shift+z", "cmd+shift+z"),
    Shortcut.SELECT_ALL: ("ctrl+a", "cmd+a"),
    Shortcut.SAVE: ("ctrl+s", "cmd+s"),
    Shortcut.FIND: ("ctrl+f", "cmd+f"),
    Shortcut.SWITCH_WINDOW: ("alt+tab", "cmd+tab"),
    Shortcut.WORD_BACK: ("ctrl+left", "option+left"),
    Shortcut.WORD_FORWARD: ("ctrl+right", "option+right"),
    Shortcut.LINE_START: ("home", "cmd+left"),
    Shortcut.LINE_END: ("end", "cmd+right"),
    Shortcut.TEXT_START: ("ctrl+home", "cmd+up"),
    Shortcut.TEXT_END: ("ctrl+end", "cmd+down"),
}
ON_LINUX, ON_MACOS = ({shortcut: Key(keys[column]) for shortcut, keys in _TABLE.items()} for column in (0, 1))
ON_WINDOWS = ON_LINUX | {Shortcut.REDO: Key("ctrl+y")}
IN_A_TERMINAL = {Shortcut.COPY: Key("ctrl+insert"), Shortcut.PASTE: Key("ctrl+shift+v")}
"""On Linux and Windows. There Ctrl+C would stop the program, as Ctrl+Shift+C does in some."""
