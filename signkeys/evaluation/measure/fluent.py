"""The figures on recorded landmarks: fluent signers, and hands that do not spell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from signkeys.capture.takes import LandmarkTake, read_takes
from signkeys.core.edits import Action
from signkeys.engine.replay import Replay, replay_take
from signkeys.engine.scorer import watch_take
from signkeys.evaluation.measure import delays
from signkeys.evaluation.measure.words import ten_signs
from signkeys.evaluation.tally import Tally
from signkeys.profiles.fitted import FittedProfile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings


def faster(take: LandmarkTake) -> LandmarkTake:
    return replace(take, fps=1.5 * take.fps)


def at_half_the_rate(take: LandmarkTake) -> LandmarkTake:
    return replace(take, hands=take.hands[::2], fps=take.fps / 2)


def figures(dev: Path, models: Path) -> Iterator[tuple[str, Callable[[Settings], str]]]:
    recogniser = Recogniser(models)
    words, letters, handshapes, signs = (
        read_takes(dev / "fluent" / f"{name}.npz") for name in ("words", "letters", "handshapes", "signs")
    )

    def replays(takes: Sequence[LandmarkTake], settings: Settings, fitted: FittedProfile | None = None) -> list[Replay]:
        return [replay_take(take, recogniser, settings, models, fitted) for take in takes]

    def spelled(takes: Sequence[LandmarkTake], settings: Settings, fitted: FittedProfile | None = None) -> str:
        tally, results = Tally(), replays(takes, settings, fitted)
        for take, result in zip(takes, results, strict=True):
            tally.add(take.text or "", result.text)
        return f"{tally.summary}, {tally.exact} exact, {sum(not each.text for each in results)} empty"

    def strays(takes: Sequence[LandmarkTake], settings: Settings) -> str:
        results = replays(takes, settings)
        typing = sum(bool(each.text) for each in results)
        keys = sum(edit.action in (Action.KEY, Action.BACKSPACE) for each in results for edit in each.edits)
        characters = sum(len(each.text) for each in results)
        return f"{typing / len(takes):.1%} of takes ({typing} of {len(takes)}), {characters} characters, {keys} keys"

    for title, takes in {
        "`fluent/words`": words,
        "Its even takes": words[::2],
        "Its odd takes": words[1::2],
        "Played 1.5 times as fast": list(map(faster, words)),
        "At 15 frames a second": list(map(at_half_the_rate, words)),
        "`fluent/letters`": letters,
        "`fluent/handshapes`": handshapes,
    }.items():
        yield f"{title}, CER", partial(spelled, takes)
    yield "`fluent/words` with ten signs taught, CER", partial(spelled, words, fitted=ten_signs(dev.parent, models))
    yield "`fluent/signs`", partial(strays, signs)
    yield "`face-touching`", partial(strays, read_takes(dev / "face-touching.npz"))
    seen = [list(watch_take(take, recogniser)) for take in words]
    timed = [(each, delays.arrivals_in(each, take.text or "")) for each, take in zip(seen, words, strict=True)]
    yield (
        "Arrival to overlay and keystroke, medians",
        partial(delays.from_arrival, timed, models=models),
    )
    yield (
        "Drop to the last letter: median, longest",
        partial(delays.from_drop, seen, models=models),
    )
