"""Gives a composer signs that are written as in `signing`, with no network in between."""

import re

from signkeys.core.edits import Action
from signkeys.core.resources import MODELS
from signkeys.core.signs import LEFT, RIGHT, Command, Held, Pick, Spelled
from signkeys.output.target import Batch
from signkeys.output.transcript import Transcript
from signkeys.settings.model import Settings
from signkeys.text.composer import Composer

SLIDES = {"left": Pick(LEFT), "right": Pick(RIGHT)}


def signs_in(signing):
    signs = []
    for name, held, letter in re.findall(r"<(.+?)>|\[(\w+)]|(.)", signing):
        if not name[:1].isdigit():
            signs += [SLIDES.get(name) or Command(name)] if name else map(Held, held) if held else [Spelled(letter)]
    return signs


class Composed:
    def __init__(self, signing, own_words=(), **settings):
        self.composer, self.field, self.edits = Composer(Settings(**settings), MODELS, own_words), Transcript(), []
        self.sign(*signs_in(signing))

    def sign(self, *signs):
        for sign in signs:
            self.field.send(Batch(edits := self.composer.compose(sign)))
            self.edits += edits
        return self

    @property
    def text(self):
        return self.field.text

    @property
    def keys(self):
        return self.texts_of(Action.KEY)

    @property
    def offered(self):
        return [" " * each.follows + each.text for each in self.composer.suggestions()]

    def texts_of(self, action):
        return [each.text for each in self.edits if each.action is action]
