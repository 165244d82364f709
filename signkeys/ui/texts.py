"""Signs and keys in plain words."""

from signkeys.core.scores import DIGIT_SHAPES, FLAT
from signkeys.core.signs import Command
from signkeys.synthetic.chart import DOUBLE, DOUBLE_Z, LOWERED
from signkeys.text.pages import Entry

HOW = {
    "a": "A fist, palm out. The thumb (blue) stands up beside the index finger.",
    "b": "Four fingers up and together, with the thumb folded across the palm.",
    "c": "Fingers and thumb curved, as around a cup.",
    "d": "The index finger up. The other fingertips meet the thumb in a ring.",
    "e": "All four fingers bend down, and their tips rest on top of the thumb (blue), which lies across the palm.",
    "f": "Index finger and thumb touch in a ring. The other three stand up, apart.",
    "g": "Index finger and thumb point sideways, a little apart. The rest are folded.",
    "h": "Index and middle finger together, pointing sideways. The rest are folded.",
    "i": "A fist, with the little finger up.",
    "j": "A fist, with the little finger up. Dip it and twist the wrist, so that it draws a hook.",
    "k": "Index finger up, middle finger forward, and the thumb's tip between them.",
    "l": "Index finger up and thumb out, at a right angle. The rest are folded.",
    "m": "A fist with three fingers over the thumb (blue). Its tip shows between the ring and little fingers.",
    "n": "A fist with two fingers over the thumb (blue). Its tip shows between the middle and ring fingers.",
    "o": "All fingertips meet the thumb in a ring.",
    "p": "Index finger forward, middle finger pointing down, and the thumb's tip between them.",
    "q": "Index finger and thumb point down, a little apart. The rest are folded.",
    "r": "Index and middle finger up, and crossed. The thumb holds the rest down.",
    "s": "A fist with no finger over the thumb (blue), which lies across the front of the fingers.",
    "t": "A fist with one finger over the thumb (blue). Its tip shows between the index and middle fingers.",
    "u": "Index and middle finger up, and together. The thumb holds the rest down.",
    "v": "Index and middle finger up, and apart. The thumb holds the rest down.",
    "w": "Three fingers up and apart. The thumb holds the little finger down.",
    "x": "A fist, with the index finger raised and bent into a hook.",
    "y": "Thumb and little finger spread wide. The rest are folded.",
    "z": "Point with the index finger, and draw a zigzag: across, back and down, across.",
    "1": "The index finger up. The thumb holds the rest down.",
    "3": "Thumb, index and middle finger out, and apart.",
    "4": "Four fingers up and apart, with the thumb folded across the palm.",
    "5": "All five out, and apart.",
    "7": "The thumb touches the ring finger. The other three stand up.",
    "8": "The thumb touches the middle finger. The other three stand up.",
    Command.WAKE: "Index and middle finger up and together, and the thumb out. The rest are folded.",
    Command.BACKSPACE: "Three fingers apart, pointing sideways. The thumb holds the little finger down.",
    Command.DELETE_WORD: "The thumb touches the middle finger, and the other three point sideways.",
    Command.ENTER: "Index and middle finger pinch the thumb. The other two stand up.",
    Command.CAPITAL: "Four fingers apart, pointing sideways, with the thumb folded in.",
    Command.ACCEPT: "Index and middle finger apart and hooked, and the thumb out. The rest are folded.",
    Command.KEYS: "All five fingers apart and bent, like a claw, palm out.",
    LOWERED: "Lower your hand, or take it out of view. The space is typed when the next word begins.",
    FLAT: "Or open your hand and let it relax, with the fingers tipped toward the camera.",
    DOUBLE: "Keep the handshape, and slide it a little to the side. A small bounce works too.",
    DOUBLE_Z: "Draw the zigzag once, with the index and middle finger apart and bent.",
}
HOW |= {digit: HOW[shape] for digit, shape in DIGIT_SHAPES.items()}
_SMALL_MARKS = {",": "comma", ".": "full stop", ":": "colon", "-": "hyphen", "`": "backtick", '"': "quote"}


def legend_entry(entry: Entry) -> str:
    if entry in _SMALL_MARKS:
        return f"{entry}  {_SMALL_MARKS[entry]}"
    return entry.strip() or "space"
