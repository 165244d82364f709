"""Signs and keys in plain words."""

from signkeys.core.signs import Command
from signkeys.text.pages import Entry

HOW = {
    "a": "A fist, with the thumb up along its side.",
    "b": "Four fingers up and together, the thumb across the palm.",
    "c": "Fingers and thumb curved, as around a cup.",
    "d": "The index finger up, the others meeting the thumb.",
    "e": "Fingertips curled down onto the thumb.",
    "f": "Index finger and thumb touch, the other three stand up.",
    "g": "Index finger and thumb point sideways.",
    "h": "Two fingers together, pointing sideways.",
    "i": "The little finger up.",
    "j": "The little finger draws a J.",
    "k": "Index finger up, middle finger forward, the thumb between them.",
    "l": "Index finger up, thumb out.",
    "m": "Three fingers folded over the thumb.",
    "n": "Two fingers folded over the thumb.",
    "o": "All fingertips meet the thumb.",
    "p": "A K, tipped so that the middle finger points down.",
    "q": "A G, pointing down.",
    "r": "Two fingers crossed.",
    "s": "A fist, with the thumb across its front.",
    "t": "The thumb between the index and middle fingers.",
    "u": "Two fingers up and together.",
    "v": "Two fingers up and apart.",
    "w": "Three fingers up and apart.",
    "x": "The index finger hooked.",
    "y": "Thumb and little finger out.",
    "z": "The index finger draws a Z.",
    Command.WAKE: "An L made with two fingers together.",
    Command.BACKSPACE: "A W on its side.",
    Command.DELETE_WORD: "An 8 on its side.",
    Command.ENTER: "Two fingers pinch the thumb, and two stand up.",
    Command.CAPITAL: "A 4 on its side, fingers apart.",
    Command.ACCEPT: "A 3 with both fingers hooked.",
    Command.KEYS: "A claw, palm out.",
}
_SMALL_MARKS = {",": "comma", ".": "full stop", ":": "colon", "-": "hyphen", "`": "backtick", '"': "quote"}


def legend_entry(entry: Entry) -> str:
    if entry in _SMALL_MARKS:
        return f"{entry}  {_SMALL_MARKS[entry]}"
    return entry.strip() or "space"
