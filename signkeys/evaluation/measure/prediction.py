"""What the suggestions save, mend and cost."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from signkeys.capture.takes import read_takes
from signkeys.core.keys import Key
from signkeys.core.scores import Sighting
from signkeys.core.signs import CLOSING, SPACE, Command, Context, Pick, Sign, Spelled, text_of
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.language_model import LanguageModel
from signkeys.engine.scorer import watch_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure.fluent import at_half_the_rate, faster
from signkeys.evaluation.measure.footage import Clip, track
from signkeys.output.target import Batch
from signkeys.output.transcript import Transcript
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.text.composer import Composer
from signkeys.text.pages import Entry, routes
from signkeys.text.punctuation import MARKS
from signkeys.text.writer import takes_a_space

_ROUTES: dict[Entry, list[Sign]] = {
    entry: [Command.KEYS, *map(Spelled, (*route, symbol))]
    for page, route in routes().items()
    if not page.held
    for symbol, entry in page.entries.items()
}


class Copier:
    """Signs a phrase without a slip, and counts every sign: letters, digits, lowered hands, capitals, keys and picks.

    It leaves a sentence's first capital to SignKeys, and signs any other that the phrase has.
    """

    def __init__(self, models: Path, picks: bool) -> None:
        self.signs, self.suggesting_s = 0, list[float]()
        self.marks = self.picked_marks = 0
        """Of those that can be suggested."""
        self._models, self._picks = models, picks

    def copy(self, phrase: str) -> None:
        self._composer, self._field = Composer(Settings(), self._models), Transcript()
        for space, word, other in re.findall(r"( ?)(?:([A-Za-z]+(?:'[A-Za-z]+)*)|(.))", " ".join(phrase.split())):
            self._gap(bool(space), word[:1] or other)
            if word:
                self._word(word, follows=bool(space))
            elif other.isdigit():
                self._sign(Spelled(other))
            else:
                self._mark(other)
        self._field.send(Batch(self._composer.release()))
        if self._field.text.lower() != " ".join(phrase.lower().split()):
            raise AssertionError(f"{phrase!r} came out as {self._field.text!r}")

    def _gap(self, wanted: bool, following: str) -> None:
        waits = self._composer.unsent.endswith(SPACE)
        comes = waits or takes_a_space(self._field.text, following)
        if following in CLOSING:
            self._sign(*_ROUTES[SPACE] * wanted)
        elif wanted and not comes:
            self._sign(Spelled(SPACE))
        elif comes and not wanted:
            self._sign(*[Spelled(SPACE)] * (not waits), Command.BACKSPACE)

    def _word(self, word: str, follows: bool) -> None:
        for at, letter in enumerate(word):
            if (at or follows) and self._picked(word, follows=not at):
                return
            automatic = re.search(r"(\A|[.?!])\Z", self._field.text) or word.split("'")[0] == "I"
            if letter.isupper() and (at or not automatic):
                self._sign(Command.CAPITAL)
            self._sign(*_ROUTES[letter] if letter == "'" else [Spelled(letter.lower())])

    def _mark(self, mark: str) -> None:
        self.marks += mark in MARKS
        if self._picked(mark, follows=True):
            self.picked_marks += 1
        else:
            self._sign(*_ROUTES[mark])

    def _picked(self, word: str, follows: bool) -> bool:
        if not self._picks:
            return False
        started_s = time.perf_counter()
        offered = self._composer.suggestions()
        self.suggesting_s.append(time.perf_counter() - started_s)
        for at, each in enumerate(offered):
            has_the_capitals = all(own == its or own.islower() for own, its in zip(word, each.text, strict=False))
            if each.text.lower() == word.lower() and has_the_capitals and each.follows == follows:
                self._sign(Pick(at) if at else Command.ACCEPT)
                return True
        return False

    def _sign(self, *signs: Sign) -> None:
        self.signs += len(signs)
        for sign in signs:
            self._field.send(Batch(self._composer.compose(sign)))


def signs_saved(phrases: Sequence[str], models: Path) -> tuple[Copier, Copier]:
    """Without the suggestions, and with."""
    copiers = Copier(models, picks=False), Copier(models, picks=True)
    for copier in copiers:
        for phrase in phrases:
            copier.copy(phrase)
    return copiers


def figures(dev: Path, models: Path) -> Iterator[tuple[str, str]]:
    plain, helped = signs_saved((dev / "phrases.txt").read_text(encoding="utf-8").splitlines(), models)
    yield "Signs saved on `phrases.txt`", f"{1 - helped.signs / plain.signs:.1%}: {helped.signs} for {plain.signs}"
    yield "Their `. , ? !` that are picked in one sign", f"{helped.picked_marks} of {helped.marks}"
    times_ms = np.percentile(helped.suggesting_s, (50, 99, 99.9)) * 1000
    yield "Time to suggest: median, 99th and 99.9th percentile", ", ".join(f"{each:.1f}" for each in times_ms) + " ms"
    recogniser, takes = Recogniser(models), read_takes(dev / "fluent" / "words.npz")
    clips = [Clip(each) for each in read_labels(dev / "spelling" / "labels.csv") if SPACE not in each.text]
    words = [(clip.label.text, seen) for clip, seen in zip(clips, track(clips, models, "spelling"), strict=True)]
    for played in (takes, map(faster, takes), map(at_half_the_rate, takes)):
        words += [(take.text or "", list(watch_take(take, recogniser))) for take in played]
    read = [(text, _letters_read(seen, models)) for text, seen in words]
    wrong = [(text, letters) for text, letters in read if text_of(letters).strip() not in ("", text)]
    for title, alternatives in (("", True), (", without the search's other readings", False)):
        places = [_place_of(text, letters, alternatives, models) for text, letters in wrong]
        mended = f"{places.count(0)} and {len(places) - places.count(None)} of {len(places)}"
        yield f"Misread words that the first suggestion mends, and any of the three{title}", mended


def _letters_read(sightings: list[Sighting], models: Path) -> list[Spelled]:
    """With a space that ends them. The last letter has the word's alternatives."""
    signs = Decoder(Settings(), models, LanguageModel(models), {}).transcribe(sightings, Context())
    return [*(each for each in signs if isinstance(each, Spelled)), Spelled(SPACE)]


def _place_of(text: str, letters: list[Spelled], alternatives: bool, models: Path) -> int | None:
    composer, field = Composer(Settings(), models), Transcript()
    composer.compose(Key("end"))  # After text that is unknown.
    for sign in letters:
        field.send(Batch(composer.compose(sign if alternatives else replace(sign, alternatives=()))))
    typed, shown = (field.text + composer.unsent).rstrip().lower(), composer.composition()
    word = (shown.word + shown.unsent).strip()
    mended = [
        "" if each.follows else typed.removesuffix((each.replaces or word).lower()) + each.text.lower()
        for each in composer.suggestions()
    ]
    return mended.index(text) if text in mended else None
