"""Averaged forms of recorded word signs, and how well they find a signer whom they never saw."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from signkeys.core.hand import palm_centre
from signkeys.evaluation.progress import progress
from signkeys.evaluation.recorded_words import Recorded
from signkeys.word_signs.streams import EVEN
from signkeys.word_signs.take import Take, core, resampled
from signkeys.word_signs.vocabulary import Vocabulary
from signkeys.word_signs.warping import warped_distances, warping_features

_FORMS_A_SIGNER, _AVERAGED = 3, 6
_FRAMES = 30  # No source gives its frame rate. A second is about what an ASL word takes.
_SPELLINGS = {"thank-you": "thank you", "thanks": "thank you"}

Forms = dict[tuple[str, str], list[Take]]


def signers_forms(words: Sequence[Recorded]) -> tuple[Forms, Forms]:
    """By word and signer: the averaged forms, and the takes that they were made from."""
    takes: Forms = defaultdict(list)
    for word in words:
        if take := core(word.take):
            takes[_SPELLINGS.get(word.text, word.text), word.signer].append(take)
    return {key: _forms(each) for key, each in takes.items() if key[0]}, takes


def trials(forms: Forms, takes: Forms, models: Path) -> dict[str, tuple[float, float]]:
    """With each signer left out in turn: the share of a word's takes that find it, and of other takes that do."""
    found, false = defaultdict[str, list[bool]](list), defaultdict[str, list[bool]](list)
    for unseen in progress(sorted({signer for _, signer in takes}), "Starter signs"):
        signs = by_word({key: each for key, each in forms.items() if key[1] != unseen})
        vocabulary = Vocabulary(list(signs.values()), models)
        for (word, signer), each in takes.items():
            for take in each[:: max(1, len(each) // 20)] if signer == unseen else ():
                proposal = vocabulary.propose(vocabulary.compare_take(take))
                match = proposal and vocabulary.decide(proposal, {})
                read = match and list(signs)[match[0]]
                for sign in signs:
                    (found if sign == word else false)[sign].append(read == sign)
    return {word: (float(np.mean(hits)), float(np.mean(false[word]))) for word, hits in sorted(found.items())}


def by_word(forms: Mapping[tuple[str, str], list[Take]]) -> dict[str, list[Take]]:
    signs = defaultdict[str, list[Take]](list)
    for (word, _), each in forms.items():
        signs[word] += each
    return signs


def _forms(takes: Sequence[Take]) -> list[Take]:
    """The means of a few tight groups of takes. A mean of them all would blur the movement away."""
    features = warping_features(np.array([resampled(take.hands, EVEN) for take in takes]))
    distances = warped_distances(features, features)
    hands = np.array([resampled(take.hands, np.linspace(0, 1, _FRAMES)) for take in takes])
    hands[..., :2] -= np.nanmean(palm_centre(hands[:, :, 0]), axis=1)[:, None, None, None, :2]
    frame_by_frame = np.linalg.norm(features[:, None] - features[None], axis=-1).mean(axis=-1)
    covered, forms = np.full(len(takes), np.inf), []
    for _ in range(_FORMS_A_SIGNER):
        typical = np.minimum(distances, covered).sum(axis=1).argmin()
        covered = np.minimum(covered, distances[typical])
        group = hands[frame_by_frame[typical].argsort()[:_AVERAGED]]
        with warnings.catch_warnings(action="ignore"):  # A hand that no take shows stays NaN.
            forms.append(Take(np.where(np.isfinite(group).mean(axis=0) >= 0.5, np.nanmean(group, axis=0), np.nan)))
    return forms
