"""The headline figures: all the real spelling together, and the takes that are typed as nothing."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from signkeys.capture.takes import read_takes
from signkeys.core.scores import Sighting
from signkeys.engine.replay import Replay, replay
from signkeys.engine.scorer import watch_take
from signkeys.evaluation.labels import read_labels
from signkeys.evaluation.measure.footage import Clip, track
from signkeys.evaluation.tally import Tally
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings

REAL_SETS = ("fluent/sentences", "fluent/addresses", "fluent/words", "fluent/more-words", "spelling")
SHORT_TAKES = ("fluent/words", "fluent/letters", "fluent/more-words", "fluent/more-letters")


class Recording(NamedTuple):
    text: str
    sightings: list[Sighting]


def recorded(dev: Path, name: str, models: Path) -> list[Recording]:
    """A set of videos, or of landmarks."""
    if (dev / name).is_dir():
        labels = read_labels(dev / name / "labels.csv")
        return list(map(Recording, (each.text for each in labels), track(list(map(Clip, labels)), models, name)))
    recogniser = Recogniser(models)
    return [Recording(take.text or "", list(watch_take(take, recogniser))) for take in read_takes(dev / f"{name}.npz")]


def figures(dev: Path, models: Path) -> Iterator[tuple[str, Callable[[Settings], str]]]:
    takes = cache(partial(recorded, dev, models=models))

    def replays(names: Iterable[str], settings: Settings) -> list[tuple[str, Replay]]:
        return [(text, replay(seen, settings, models=models)) for name in names for text, seen in takes(name)]

    def errors(names: Iterable[str], settings: Settings) -> str:
        tally = Tally()
        for text, result in replays(names, settings):
            tally.add(text, result.text)
        return tally.summary

    def lost(settings: Settings) -> str:
        results = replays(SHORT_TAKES, settings)
        offers = [result.offered for _, result in results if not result.text]
        return f"{len(offers)}; {offers.count('')} of {len(results)}"

    yield "The five real sets together, CER", partial(errors, REAL_SETS)
    for name in (*REAL_SETS, "fluent/more-letters"):
        yield f"`{name}`, CER", partial(errors, [name])
    yield "Single words and letters that type nothing; that are not offered either", lost
