"""What each of the decoder's rules is worth: the errors with that one switched off."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from math import inf
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from signkeys.core.scores import Sighting
from signkeys.core.signs import Context, Spelled, text_of
from signkeys.decoding.ctc_model import Posteriors
from signkeys.decoding.detector import Detection
from signkeys.decoding.features import GONE_TICKS
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.streaming import StreamingDecoder
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.decoding.weights import WEIGHTS, Weights
from signkeys.evaluation.measure import synthetic
from signkeys.evaluation.measure.pooled import REAL_SETS, recorded
from signkeys.evaluation.parallel import in_parallel
from signkeys.evaluation.tally import Tally
from signkeys.recognition.recogniser import Recogniser

RULES: dict[str, dict[str, Any]] = {
    "the temperature": {"temperature": 1},
    "the insertion bonus": {"insertion_bonus": 0},
    "the space bonus": {"space_bonus": 0},
    "digits for O, V, W and F": {"twin": 0},
    "strokes that replace their first handshape": {"strokes": False},
    "the wait for such a stroke": {"stroke_starts": ""},
    "supplying a missed double": {"missed_double": 0},
    "keeping to letters or digits where English is off": {"literal_change": 1},
    "the large trigram": {"large_lm": 0},
    "words out of context": {"out_of_context": 0},
    "codes": {"code": 0},
    "lone letters as words": {"lone_letter": 0},
    "the words of an address": {"address_word": 0},
    "trust beside a word": {"beside_word": 0},
    "the endpoint at other signing": {"signing_s": inf},
    # The rest keep a promise that a count of errors does not show.
    "the cost of an overlong unknown word (promised)": {"overlong": 1},
    "keeping a token that was heard (promised)": {"heard": inf},
    "trust in what reads as English (promised)": {"english": 0},
    "the detector's lag (promised)": {"detector_lag_s": 0},
    "less English at an unhurried pace (promised)": {"unhurried_lm_weight": WEIGHTS.lm_weight},
    "exactly one letter for each hold (promised)": {"long_hold": 0, "hold_s": inf},
    "apostrophes (promised)": {"apostrophes": False},
    "unhurried words that get none (promised)": {"plain_words": False},
    "an open hand as a space (promised)": {"open_hand": 0},
    "passing over a mark among words (promised)": {"stray_mark": 0},
    "the endpoint at a pause (promised)": {"pause_s": inf},
    "trust after a command (promised)": {"after_command": 0},
}
"""The weights that switch each off."""


class _Trial(NamedTuple):
    """A recording as the networks saw it, which is the same for every choice of weights."""

    text: str
    observed: list[tuple[Posteriors, Detection]]
    english: bool

    @classmethod
    def of(cls, text: str, sightings: Iterable[Sighting], models: Path, english: bool = True) -> "_Trial":
        ticker, decoder = Ticker(), StreamingDecoder(models, LanguageModel(models))
        ticks = [scores for each in sightings for _, scores in ticker.ticks(*each)] + [None] * GONE_TICKS
        return cls(text, list(map(decoder.observe, ticks)), english)


_CHAT = {6: 6, 12: 10, 25: 15, 40: 30, 65: 50, 90: 40}  # How many messages, by words a minute.
_RUNS_ON_WPM = 35
_TIMES_AND_DATES = ("up at 6am", "home by 5pm", "call at 11am", "bed at 9pm", "may 1st", "on the 2nd", "3rd floor")
_ADDRESSES = ("www.{0}{1}.com", "{0}-{1}.org/{2}", "{2} {0} street", "{0}{2}")
_AMONG_FIDGETS = [each.replace("*", synthetic.FIDGET) for each in ("* {}", "*{}", "{} *", "{}*")]


def print_figures(dev: Path, models: Path) -> None:
    names = *REAL_SETS, "fluent/letters", "letters"
    real = [_Trial.of(*each, models) for name in names for each in recorded(dev, name, models)]
    sets, choices = (real, list(_generated(dev, models))), (WEIGHTS, *(replace(WEIGHTS, **e) for e in RULES.values()))
    shipped, *others = in_parallel([partial(_tallies, sets, each, models) for each in choices], "Switching rules off")
    print("\n| Errors | The five real sets and the lone letters | Generated messages |\n|---|---|---|")
    print(f"| As shipped | {' | '.join(f'{each.errors} in {each.characters}' for each in shipped)} |")
    for rule, tallies in zip(RULES, others, strict=True):
        worth = (f"{its.errors / own.errors - 1:+.0%}" for its, own in zip(tallies, shipped, strict=True))
        print(f"| Without {rule} | {' | '.join(worth)} |")


def _generated(dev: Path, models: Path) -> Iterator[_Trial]:
    """Chat at each pace, and then numbers, addresses, names, codes, lone letters, and chat among other movement."""
    signers, recogniser, rng = synthetic.massey_signers(dev), Recogniser(models), np.random.default_rng(0)
    phrases, name = synthetic.phrases_in(dev), partial(rng.choice, synthetic.names_in(dev))
    chat = cycle(synthetic.as_written(each) for each in phrases if not any(map(str.isdigit, each)))
    numbers = [*synthetic.with_numbers(list(map(synthetic.plain, phrases))), *_TIMES_AND_DATES]
    addresses = (form.format(name(), name(), rng.integers(10, 9999)) for form in cycle(_ADDRESSES))
    names = (f"{name()} {name()}" for _ in count())
    among_fidgets = (form.format(" ".join(next(chat).split()[:3])) for form in cycle(_AMONG_FIDGETS))

    def lot(texts: Iterable[str], most: int, wpm: int, english: bool = True, **style: Any) -> Iterator[_Trial]:
        runs_on = english and wpm > _RUNS_ON_WPM
        for each in synthetic.perform(list(islice(texts, most)), signers, wpm, recogniser, runs_on=runs_on, **style):
            yield _Trial.of(each.text, each.sightings, models, english)

    for wpm, most in _CHAT.items():
        yield from lot(chat, most, wpm)
    yield from lot(chat, 6, 6, longest_move_s=1.5)  # A learner who creeps from one letter to the next.
    for at, wpm in enumerate((20, 45, 60)):
        yield from lot(numbers[at::3], len(numbers), wpm)
    for wpm in (20, 50):
        yield from lot(addresses, 16, wpm)
        yield from lot(names, 15, wpm)
        yield from lot(among_fidgets, 20, wpm)
    yield from lot(addresses, 16, 25, english=False)
    yield from lot(synthetic.random_strings(25, rng), 25, 20)
    yield from lot((each for each in chat if len(each.split()) <= 3), 30, 33)
    yield from lot(ascii_lowercase, 26, 30)


def _tallies(sets: Sequence[Sequence[_Trial]], weights: Weights, models: Path) -> list[Tally]:
    decoder, tallies = StreamingDecoder(models, LanguageModel(models, weights)), [Tally() for _ in sets]
    for tally, trials in zip(tallies, sets, strict=True):
        for trial in trials:
            decoder.reset()
            text, context = "", Context(before="" if trial.english else None)
            for tick, observed in enumerate(trial.observed):
                if read := decoder.decode(tick * TICK_S, *observed, context):
                    text += text_of(each for each in read if isinstance(each, Spelled))
                    context = replace(context, before=text if trial.english else None)
            tally.add(trial.text, " ".join(text.split()))
    return tallies
