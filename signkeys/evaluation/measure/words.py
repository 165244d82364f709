"""The word signs' figures. The encoder is trained on none of these people, and none of these takes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.core.edits import Action
from signkeys.core.signs import Phrase
from signkeys.decoding.ticks import TICK_S
from signkeys.engine.replay import replay
from signkeys.evaluation.recorded_words import Recorded, halves, recorded_words, streamed
from signkeys.evaluation.starter_forms import signers_forms, trials
from signkeys.profiles.fitted import FittedProfile
from signkeys.recognition.recogniser import Recogniser
from signkeys.settings.model import Settings
from signkeys.word_signs.encoder import NETWORKS
from signkeys.word_signs.reader import WordSigns
from signkeys.word_signs.take import Take, core, tidied
from signkeys.word_signs.vocabulary import Vocabulary

Split = tuple[Sequence[Recorded], Sequence[Recorded]]
"""What is taught, and what is tested."""

_TAUGHT, _GAP = 3, 10  # The first three takes are taught, and the ten that follow them are never tested.
_METHODS = (*map(str.capitalize, NETWORKS), "The five fused", "Time warping", "All fused, as shipped")
_MANY_SIGNS = 90


def print_by_stream(data: Path, models: Path) -> None:
    three, alone = (
        recorded_words(data / "train" / "words" / f"{name}.npz") for name in ("traduttore-three-signers", "tresajoby")
    )
    signers = sorted({word.signer for word in three})
    columns: dict[str, list[Split]] = {
        "Three takes: traduttore": [first_takes([w for w in three if w.signer == each]) for each in signers],
        "Three takes: tresajoby": [first_takes(alone)],
        "Signer left out": [
            ([w for w in three if w.signer != each], [w for w in three if w.signer == each]) for each in signers
        ],
        "wlasl100": [_by_split(recorded_words(data / "dev" / "wlasl100.npz"))],
        "fluent/signs": [_by_split(recorded_words(data / "dev" / "fluent" / "signs.npz"))],
    }
    ranks = {name: np.concatenate([_ranks(*split, models) for split in splits]) for name, splits in columns.items()}
    print(f"| Method | {' | '.join(f'{name} ({len(each)})' for name, each in ranks.items())} | Its top-5 |")
    print("|---" * 7 + "|")
    for at, method in enumerate(_METHODS):
        shares = [*((each[:, at] < 1).mean() for each in ranks.values()), (ranks["fluent/signs"][:, at] < 5).mean()]
        print(f"| {method} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


def _by_split(words: Sequence[Recorded]) -> Split:
    return [word for word in words if word.split == "train"], [word for word in words if word.split != "train"]


def print_spotting(data: Path, models: Path) -> None:
    files = {file.stem: recorded_words(file) for file in (data / "train" / "words").glob("tr*.npz")}
    three, alone, recogniser = files["traduttore-three-signers"], files["tresajoby"], Recogniser(models)

    def everything(fitted: FittedProfile, word: Recorded) -> list[tuple[float, str]]:
        edits = replay(
            streamed(word.take, recogniser), Settings(auto_capitals=False), models=models, fitted=fitted
        ).edits
        return [(each.time_s, each.text) for each in edits if each.action == Action.TYPE]

    def typed(fitted: FittedProfile, word: Recorded) -> bool:
        """Any of the taught words."""
        meanings = fitted.words.meanings if fitted.words else ()
        return any(Phrase(text) in meanings for _, text in everything(fitted, word))

    right, delays_s, untaught = [], [], []
    for words in [
        alone,
        *([word for word in three if word.signer == each] for each in sorted({w.signer for w in three})),
    ]:
        taught, tested = first_takes(words)
        fitted = taught_with(taught, models)
        for word in tested[:: len(tested) // 100]:
            found = everything(fitted, word)
            right.append([text for _, text in found] == [word.text])
            delays_s += [found[0][0] - _end_s(word.take)] if right[-1] else []
        for text in sorted({word.text for word in taught}):
            fitted = taught_with([word for word in taught if word.text != text], models)
            untaught += [typed(fitted, word) for word in [w for w in tested if w.text == text][::3][:10]]
    ten, ten_texts = ten_signs(data, models), {word.text for word in alone}
    dictionary = recorded_words(data / "dev" / "fluent" / "signs.npz")
    others = [word for word in dictionary if word.text not in {*ten_texts, "thank you"}]
    idle = halves(files["traduttore-idle"])[1]
    nine = taught_with(first_takes([word for word in three if word.signer == idle[0].signer])[0], models)
    touching = recorded_words(data / "dev" / "face-touching.npz")
    taught, tested = first_takes(alone)
    extra = sorted({word.text for word in others})[:_MANY_SIGNS]
    many = taught_with(
        [*taught, *(each for text in extra for each in [w for w in others if w.text == text][:_TAUGHT])], models
    )
    among_many = [(word, everything(many, word)) for word in tested[::8]]
    late_s = [
        found[0][0] - _end_s(word.take) for word, found in among_many if [text for _, text in found] == [word.text]
    ]
    rows = {
        "A taught sign in a stream types its text, and nothing else": right,
        "The same signer's untaught signs type a word": untaught,
        "Other words of `fluent/signs` type one of the ten": [typed(ten, word) for word in others],
        "Idle hands type one of the ten": [typed(ten, word) for word in idle],
        "With their own signer's nine, whose HELLO is a wave": [typed(nine, word) for word in idle],
        "Takes of `face-touching` do": [typed(ten, word) for word in touching],
    }
    for title, hits in rows.items():
        print(f"| {title} | {np.mean(hits):.1%} ({sum(hits)} of {len(hits)}) |", flush=True)
    print(f"| End of a sign to its text, median | {1000 * np.median(delays_s):.0f} ms |")
    with_many = f"{1000 * np.median(late_s):.0f} ms, {len(late_s) / len(among_many):.1%}"
    print(f"| With 100 signs taught: that, and the share found | {with_many} |")
    forms, takes = signers_forms([word for name in sorted(files) for word in files[name]])
    figures = (f"{word} {found:.0%}" for word, (found, _) in trials(forms, takes, models).items())
    print(f"| Candidate starter signs found, for a signer left out | {', '.join(figures)} |")


def ten_signs(data: Path, models: Path) -> FittedProfile:
    return taught_with(first_takes(recorded_words(data / "train" / "words" / "tresajoby.npz"))[0], models)


def first_takes(words: Sequence[Recorded]) -> Split:
    texts = sorted({word.text for word in words})
    by_text = [[word for word in words if word.text == text] for text in texts]
    return [w for each in by_text for w in each[:_TAUGHT]], [w for each in by_text for w in each[_TAUGHT + _GAP :]]


def taught_with(words: Iterable[Recorded], models: Path) -> FittedProfile:
    signs = _signs(words)
    return FittedProfile(words=WordSigns(Vocabulary(list(signs.values()), models), list(map(Phrase, signs))))


def _end_s(take: Take) -> float:
    """When the last of the sign's core shows: where its movement ends."""
    whole, sign = tidied(take), core(take)
    assert whole and sign
    last = sign.hands[-3, 0, :, :2] / np.ptp(sign.hands[-3, 0, :, :2])
    poses = whole.hands[..., :2] / np.ptp(whole.hands[..., :2], axis=(2, 3), keepdims=True)
    return int(np.nanargmin(np.abs(poses - last).sum(axis=(2, 3)))) // 2 * TICK_S


def _signs(words: Iterable[Recorded]) -> Mapping[str, list[Take]]:
    signs = defaultdict(list)
    for word in words:
        if take := core(word.take):
            signs[word.text].append(take)
    return signs


def _ranks(taught: Sequence[Recorded], tested: Sequence[Recorded], models: Path) -> np.ndarray:
    """(tested, methods) how many signs are nearer than the right one. A take with no hand comes last."""
    signs = _signs(taught)
    vocabulary, ranks = Vocabulary(list(signs.values()), models), np.full((len(tested), len(_METHODS)), len(signs))
    for row, word in zip(ranks, tested, strict=True):
        if (take := core(word.take)) and word.text in signs:
            comparison = vocabulary.compare_take(take)
            own, taught_ones = (
                np.split(each, len(NETWORKS), axis=-1) for each in (comparison.directions, vocabulary.directions)
            )
            methods = [*(-np.inner(*pair) for pair in zip(own, taught_ones, strict=True)), comparison.encoder]
            distances = np.array(list(map(vocabulary.signs.nearest, (*methods, comparison.warping, comparison.fused))))
            row[:] = (distances < distances[:, [list(signs).index(word.text)]]).sum(axis=1)
    return ranks
