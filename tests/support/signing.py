"""A small language for signing: letters and digits are signed as written, a space lowers the hand, and
anything else goes in angle brackets, such as <enter>, <left> for accept slid that way, <flat>, <wave> or
<2.5> to keep still that many seconds. What is in square brackets is held, as on a page."""

import re
from dataclasses import replace
from functools import cache

import numpy as np

from signkeys.core.focus import Focus
from signkeys.core.keys import Key
from signkeys.core.scores import DIGIT_SHAPES, INDEX, SHAPES
from signkeys.core.signs import COMMAND_SIGNS, Command
from signkeys.decoding.holds import HOLD_S
from signkeys.engine.engine import Engine
from signkeys.evaluation.measure.synthetic import scored
from signkeys.output.keyboard import strike
from signkeys.output.target import Target
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.performer import Slide
from signkeys.synthetic.style import Style

THEIRS = "the user's own words: "
SLIDES = {"left": 1.8, "right": -1.8}
recogniser = cache(Recogniser)


class Form(Target):
    """Text fields that Tab moves between. The first begins with words that SignKeys did not type."""

    focus = Focus()  # So that a test can set it.

    def __init__(self):
        self.fields, self.at, self.keys = [Transcript() for _ in range(3)], 0, []
        self.fields[0].type(THEIRS)

    @property
    def texts(self):
        assert self.fields[0].text.startswith(THEIRS), "the user's own words were deleted"
        return [field.text.removeprefix(THEIRS) for field in self.fields]

    def type(self, text):
        self.fields[self.at].type(text)

    def press(self, key):
        self.keys.append(key)
        if key in (Key.TAB, Key.SHIFT_TAB):
            self.at += 1 if key == Key.TAB else -1
        else:
            self.fields[self.at].press(key)

    def send(self, batch):
        for edit in batch.edits:
            strike(edit, self)

    def move(self):
        self.focus = replace(self.focus, moves=self.focus.moves + 1)


def script(signing):
    steps = []
    signing = re.sub(r"\[(\w+)]", lambda held: "".join(f"{each}<0.45>" for each in held[1]), signing)
    for name, letter in re.findall(r"<(.+?)>|(zz|\b10\b|.)", signing):
        if name in list(Command):
            steps += [COMMAND_SIGNS[Command(name)], max(HOLD_S[Command(name)] - 0.4, 0.0)]
        elif name in SLIDES:
            steps += [COMMAND_SIGNS[Command.ACCEPT], Slide(SLIDES[name]), 0.4]
        elif name.endswith("wpm"):
            steps.append(Style(float(name.removesuffix("wpm"))))
        elif name:
            steps.append(float(name) if name[0].isdigit() else name)
        else:
            steps.append(DIGIT_SHAPES.get(letter, letter))
    return steps


def sightings(signing, style=None, camera=None, fps=30, seed=0):
    return scored(sign(script(signing), style or Style(), camera or Camera(), fps, seed), recogniser(), fps)


def play(seen, awake=True, fitted=None, finish=True, **settings):
    form = Form()
    engine = Engine(form, Settings(**settings), awake, fitted=fitted)
    for sighting in seen:
        engine.step(*sighting)
    if finish:
        engine.finish()
    return form, engine


def typed(signing, style=None, camera=None, fps=30, seed=0, awake=True, **settings):
    return play(sightings(signing, style, camera, fps, seed), awake, **settings)[0].texts[0]


def rate(signing, text, style=None, camera=None, fps=30, **settings):
    """The share of eight performances, by either hand in turn, that give exactly this text."""
    cameras = (replace(camera or Camera(), left_handed=seed % 2 == 1) for seed in range(8))
    texts = [typed(signing, style, each, fps, seed, **settings) for seed, each in enumerate(cameras)]
    print(texts)
    return texts.count(text) / len(texts)


def held(**chances):
    shapes = np.zeros(len(SHAPES))
    for shape, chance in chances.items():
        shapes[INDEX[shape]] = chance
    return shapes
