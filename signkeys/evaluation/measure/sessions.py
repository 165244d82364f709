"""Real spelling as it comes in use: after another word, after the wake sign, with double letters, and slowly."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from signkeys.core.hand import palm_centre, palm_size
from signkeys.core.marks import marked
from signkeys.core.scores import Sighting
from signkeys.core.signs import COMMAND_SIGNS, Command
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.replay import replay
from signkeys.evaluation.measure.pooled import REAL_SETS, Recording, recorded
from signkeys.evaluation.measure.synthetic import scored
from signkeys.evaluation.tally import Tally
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.synthetic.camera import Camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.performer import LOWER
from signkeys.synthetic.style import Style

_BETWEEN_WORDS_S, _AFTER_WAKING_S, _WAKE_HOLD_S, _SLOWER = 2.0, 1.0, 1.2, 3


def figures(dev: Path, models: Path) -> Iterator[tuple[str, Callable[[Settings], str]]]:
    takes = cache(partial(recorded, dev, models=models))
    words, every = takes("fluent/words"), [each for name in REAL_SETS for each in takes(name)]
    yield "`fluent/words` right: alone; played again; after the wake sign", partial(_in_a_session, words, models)
    yield "Double letters that are kept, in the five real sets", partial(_doubles, every, models)
    yield "`spelling`, errors: as it is; three times as slowly", partial(_slowly, takes("spelling"), models)


def joined(first: Sequence[Sighting], second: Sequence[Sighting], gap_s: float) -> list[Sighting]:
    """Two takes with no hand in view between them. The first is moved to where the second is made, or the second
    would pass for a stranger's."""
    earlier, later = ([(time_s, scores) for time_s, scores in take if scores] for take in (first, second))
    own, its = (np.array([scores.points for _, scores in each]) for each in (earlier, later))
    scale = np.median(palm_size(its)) / np.median(palm_size(own))
    shift = np.median(palm_centre(its), axis=0) - scale * np.median(palm_centre(own), axis=0)
    end_s, start_s = earlier[-1][0], later[0][0]
    return [
        *((t, scores and replace(scores, points=scale * scores.points + shift)) for t, scores in first if t <= end_s),
        *((t, None) for t in np.arange(end_s + TICK_S, end_s + gap_s - TICK_S / 2, TICK_S).tolist()),
        *((t - start_s + end_s + gap_s, scores) for t, scores in second if t >= start_s),
    ]


def _in_a_session(words: Sequence[Recording], models: Path, settings: Settings) -> str:
    """There is no recording of the wake sign, so a synthetic hand makes it."""

    def typed(sightings: Iterable[Sighting], awake: bool = True) -> list[str]:
        return replay(sightings, settings, awake, models).text.lower().split()

    landmarks = sign([COMMAND_SIGNS[Command.WAKE], _WAKE_HOLD_S, LOWER], Style(), Camera(jitter_palms=0.004))
    wake, right = scored(landmarks, Recogniser(models)), np.zeros(3, int)
    for text, seen in words:
        right += (
            typed(seen) == [text],
            typed(joined(seen, seen, _BETWEEN_WORDS_S)) == [text, text],
            typed(joined(wake, seen, _AFTER_WAKING_S), awake=False) == [text],
        )
    return f"{'; '.join(map(str, right))} of {len(words)}"


def _doubles(takes: Iterable[Recording], models: Path, settings: Settings) -> str:
    """A double is kept if both of its letters are typed in their place."""
    kept = []
    for text, seen in takes:
        if doubles := list(re.finditer(r"([a-z])\1", text)):
            typed = replay(seen, settings, models=models).text.lower()
            read = "".join(its or " " for signed, its in marked(text, typed) if signed)
            kept += [read[each.start() : each.end()] == each[0] for each in doubles]
    return f"{sum(kept)} of {len(kept)}"


def _slowly(takes: Sequence[Recording], models: Path, settings: Settings) -> str:
    tallies = {1: Tally(), _SLOWER: Tally()}
    for slower, tally in tallies.items():
        for text, seen in takes:
            tally.add(text, replay([(slower * t, scores) for t, scores in seen], settings, models=models).text)
    return "; ".join(str(each.errors) for each in tallies.values())
