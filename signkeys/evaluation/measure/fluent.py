"""The figures on recorded landmarks: fluent signers, and hands that do not spell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rapidfuzz.distance import Levenshtein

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
    return replace(take, fps=1.3 * take.fps)


def at_half_the_rate(take: LandmarkTake) -> LandmarkTake:
    return replace(take, hands=take.hands[::2], fps=take.fps / 2)


def figures(dev: Path, models: Path) -> Iterator[tuple[str, Callable[[Settings], str]]]:
    recogniser = Recogniser(models)
    names = "sentences", "addresses", "words", "letters", "handshapes", "signs"
    sentences, addresses, words, letters, handshapes, signs = (
        read_takes(dev / "fluent" / f"{each}.npz") for each in names
    )

    def replays(takes: Sequence[LandmarkTake], settings: Settings, fitted: FittedProfile | None = None) -> list[Replay]:
        return [replay_take(take, recogniser, settings, models, fitted) for take in takes]

    def spelled(takes: Sequence[LandmarkTake], settings: Settings, fitted: FittedProfile | None = None) -> str:
        tally, results = Tally(), replays(takes, settings, fitted)
        for take, result in zip(takes, results, strict=True):
            tally.add(take.text or "", result.text)
        return f"{tally.summary}, {tally.exact} exact, {sum(not each.text for each in results)} empty, {tally.digits}"

    def wrong_words(takes: Sequence[LandmarkTake], settings: Settings) -> str:
        pairs = [
            ((take.text or "").split(), each.text.lower().split())
            for take, each in zip(takes, replays(takes, settings), strict=True)
        ]
        wrong = [
            signed[each.src_pos]
            for signed, typed in pairs
            for each in Levenshtein.editops(signed, typed)
            if each.tag != "insert"
        ]
        return f"{len(wrong)} of {sum(len(signed) for signed, _ in pairs)}: {', '.join(wrong)}"

    def strays(takes: Sequence[LandmarkTake], settings: Settings) -> str:
        results = replays(takes, settings)
        typing = sum(bool(each.text) for each in results)
        keys = sum(edit.action in (Action.KEY, Action.BACKSPACE) for each in results for edit in each.edits)
        characters = sum(len(each.text) for each in results)
        return (
            f"{typing / len(takes):.1%} of takes ({typing} of {len(takes)}), {characters} characters, {keys} keys, "
            f"{sum(bool(each.offered) for each in results)} offers"
        )

    yield "`fluent/sentences`, words that are wrong", partial(wrong_words, sentences)
    for name, takes in {"sentences": sentences, "words": words}.items():
        yield f"`fluent/{name}`, CER", partial(spelled, takes)
        yield "Played 1.3 times as fast, CER", partial(spelled, list(map(faster, takes)))
        yield "At 15 frames a second, CER", partial(spelled, list(map(at_half_the_rate, takes)))
    for name, takes in {"addresses": addresses, "letters": letters, "handshapes": handshapes}.items():
        yield f"`fluent/{name}`, CER", partial(spelled, takes)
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
    yield (
        "A word's end to its last keystroke, in a sentence: median, longest",
        partial(
            delays.from_word_end,
            [(list(watch_take(each, recogniser)), each.text or "") for each in sentences],
            models=models,
        ),
    )
