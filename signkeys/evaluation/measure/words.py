"""The word signs' figures. The encoder is trained on none of these people, and none of these takes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.core.edits import Action
from signkeys.core.scores import Scores, Sighting
from signkeys.core.signs import Phrase
from signkeys.decoding.ticks import TICK_S
from signkeys.decoding.word_signs import WordSigns
from signkeys.engine.replay import replay
from signkeys.evaluation.measure.synthetic import scored
from signkeys.evaluation.recorded_words import Recorded, recorded_words
from signkeys.evaluation.starter_forms import signers_forms, trials
from signkeys.profiles.fitted import FittedProfile
from signkeys.recognition.recogniser import Recogniser
from signkeys.recognition.words.take import Take, core, tidied
from signkeys.recognition.words.vocabulary import NETWORKS, Comparison, Vocabulary
from signkeys.settings.model import Settings

Split = tuple[Sequence[Recorded], Sequence[Recorded]]
"""What is taught, and what is tested."""

_TAUGHT, _GAP = 3, 10  # The first three takes are taught, and the ten that follow them are never tested.
_HELD_AFTER_TICKS = 20
_METHODS: dict[str, Callable[[Comparison], np.ndarray]] = {
    **{name.capitalize(): lambda each, at=at: each.networks[at] for at, name in enumerate(NETWORKS)},
    "The five fused": lambda each: each.encoder,
    "Time warping": lambda each: each.warping,
    "All fused, as shipped": lambda each: each.fused,
}


def print_by_stream(data: Path, models: Path) -> None:
    three, alone = (
        recorded_words(data / "train" / "words" / f"{name}.npz") for name in ("traduttore-three-signers", "tresajoby")
    )
    wlasl, signers = recorded_words(data / "dev" / "wlasl100.npz"), sorted({word.signer for word in three})
    columns: dict[str, list[Split]] = {
        "Three takes: traduttore": [first_takes([w for w in three if w.signer == each]) for each in signers],
        "Three takes: tresajoby": [first_takes(alone)],
        "Signer left out": [
            ([w for w in three if w.signer != each], [w for w in three if w.signer == each]) for each in signers
        ],
        "WLASL": [([w for w in wlasl if w.split == "train"], [w for w in wlasl if w.split != "train"])],
    }
    ranks = {name: np.concatenate([_ranks(*split, models) for split in splits]) for name, splits in columns.items()}
    print(f"| Method | {' | '.join(f'{name} ({len(each)})' for name, each in ranks.items())} | WLASL top-5 |")
    print("|---" * 6 + "|")
    for at, method in enumerate(_METHODS):
        shares = [*((each[:, at] < 1).mean() for each in ranks.values()), (ranks["WLASL"][:, at] < 5).mean()]
        print(f"| {method} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


def print_spotting(data: Path, models: Path) -> None:
    files = {file.stem: recorded_words(file) for file in (data / "train" / "words").glob("tr*.npz")}
    three, alone, recogniser = files["traduttore-three-signers"], files["tresajoby"], Recogniser(models)

    def typed(fitted: FittedProfile, word: Recorded) -> list[tuple[float, str]]:
        edits = replay(
            streamed(word.take, recogniser), Settings(auto_capitals=False), models=models, fitted=fitted
        ).edits
        return [(each.time_s, each.text) for each in edits if each.action == Action.TYPE and len(each.text) > 1]

    right, delays_s, untaught = [], [], []
    for words in [
        alone,
        *([word for word in three if word.signer == each] for each in sorted({w.signer for w in three})),
    ]:
        taught, tested = first_takes(words)
        fitted = taught_with(taught, models)
        for word in tested[:: len(tested) // 100]:
            found = typed(fitted, word)
            right.append([text for _, text in found] == [word.text])
            delays_s += [found[0][0] - _end_s(word.take)] if right[-1] else []
        for text in sorted({word.text for word in taught}):
            fitted = taught_with([word for word in taught if word.text != text], models)
            untaught += [bool(typed(fitted, word)) for word in [w for w in tested if w.text == text][::3][:10]]
    ten, ten_texts = ten_signs(data, models), {word.text for word in alone}
    others = [word for word in recorded_words(data / "dev" / "wlasl100.npz") if word.text not in ten_texts]
    rows = {
        "A taught sign in a stream types its text, once": right,
        "The same signer's untaught signs type a word": untaught,
        "Other people's untaught signs (WLASL) type a word": [bool(typed(ten, word)) for word in others[::2]],
        "Idle hands type a word": [bool(typed(ten, word)) for word in files["traduttore-idle"]],
    }
    for title, hits in rows.items():
        print(f"| {title} | {np.mean(hits):.1%} ({sum(hits)} of {len(hits)}) |", flush=True)
    print(f"| End of a sign to its text, median | {1000 * np.median(delays_s):.0f} ms |")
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


def streamed(take: Take, recogniser: Recogniser) -> list[Sighting]:
    """The take at 30 frames a second, and then its last frame held."""
    whole = tidied(take) or take
    hands = np.concatenate([whole.hands, whole.hands[-1:].repeat(_HELD_AFTER_TICKS, axis=0)])
    hands = np.where(np.isnan(hands[:, :1]), hands[:, ::-1], hands)
    body = whole.body if np.isfinite(whole.body).all() else None
    return [
        (time_s, lead and Scores(lead.shapes, lead.points, other if np.isfinite(other).all() else None, body))
        for (time_s, lead), other in zip(scored(hands[:, 0], recogniser), hands[:, 1], strict=True)
    ]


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
            distances = np.array([vocabulary.by_sign(method(comparison)) for method in _METHODS.values()])
            row[:] = (distances < distances[:, [list(signs).index(word.text)]]).sum(axis=1)
    return ranks
