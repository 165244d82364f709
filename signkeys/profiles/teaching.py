"""Turns takes of a word sign into a profile's word, and warns of what it could be taken for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from signkeys.core.errors import SignKeysError
from signkeys.core.resources import MODELS
from signkeys.core.scores import INDEX, Scores, Sighting
from signkeys.core.signs import COMMAND_SIGNS, SPELLING, Context, Spelled, title
from signkeys.decoding.decoder import Decoder
from signkeys.decoding.language_model import LanguageModel
from signkeys.decoding.ticks import TICK_S, Ticker
from signkeys.profiles.fitted import cores, take_of
from signkeys.profiles.format import FEWEST_KEPT, MOST_FRAMES, MOST_WORDS, Features, Profile, StoredTake, Word
from signkeys.settings.model import Settings
from signkeys.word_signs.clips import clips_of
from signkeys.word_signs.filmed import filmed_take
from signkeys.word_signs.spotter import LONGEST_TICKS
from signkeys.word_signs.take import Take, core
from signkeys.word_signs.video import video_encoder_in
from signkeys.word_signs.vocabulary import Vocabulary

_STILL_PALMS = 0.17  # The spread of a hand's joints over a sign that is only a held handshape.
_LONGEST_S = 60
_TOO_LIKE, _UNLIKE = 1.1, 1.5  # Of remoteness.


class NoTakeError(SignKeysError):
    """What was recorded is no take of a sign."""


@dataclass(frozen=True, eq=False)
class TaughtTake:
    stored: StoredTake
    like: str
    """The letter or command that spelling would read it as, if it is no more than that."""


def taught_take(sightings: Iterable[Sighting]) -> TaughtTake:
    ticker, ticks, seen_s = Ticker(), list[Scores | None](), 0.0
    for _, tick in (each for sighting in sightings for each in ticker.ticks(*sighting)):
        ticks.append(tick)
        if (seen_s := seen_s + TICK_S * bool(tick)) > _LONGEST_S:
            raise NoTakeError(f"This take shows a hand for more than {_LONGEST_S} seconds. Show the sign once.")
    if (take := filmed_take(ticks)) is None:
        raise NoTakeError("No hand was seen in this take.")
    if len(take.core.hands) > LONGEST_TICKS:
        raise NoTakeError(f"This take lasts more than {LONGEST_TICKS * TICK_S:.0f} seconds. Show the sign once.")
    kept, encoder = take.whole if len(take.whole.hands) <= MOST_FRAMES else take.core, video_encoder_in(MODELS)
    directions = encoder.encode(clips_of(take.views, take.body))
    stored = StoredTake(
        hands=kept.hands,
        body=None if take.body is None else kept.body.tolist(),
        features=Features(model=encoder.tag, directions=dict(directions)) if directions else None,
    )
    return TaughtTake(stored, _spelled_as(ticks, take.core))


def teach(profile: Profile, text: str, command: bool, takes: Sequence[TaughtTake]) -> tuple[Profile, list[str]]:
    """The profile with this word added or replaced, and warnings."""
    kept = alike(takes)
    warnings = [left_out(at) for at, take in enumerate(takes) if take not in kept]
    word = Word(text=text, command=command, takes=tuple(take.stored for take in kept))
    others = profile.without(word.title).words
    if len(others) >= MOST_WORDS:
        raise SignKeysError(f"A profile holds up to {MOST_WORDS} word signs. Delete one first.")
    own, likes = cores(word), [take.like for take in kept]
    if (like := max(likes, key=likes.count)) and 2 * likes.count(like) > len(likes):
        warnings.append(f"This sign is too like {like}, and may be typed in its place. Give it a movement of its own.")
    if rivals := {other.title: each for other in others if (each := cores(other))}:
        vocabulary = Vocabulary(list(rivals.values()), MODELS)
        distances = np.median([vocabulary.remoteness(vocabulary.compare_take(take)) for take in own], axis=0)
        for rival in np.array(list(rivals))[distances < _TOO_LIKE]:
            warnings.append(f'This sign is too like the sign for "{rival}". They may be mixed up.')
    if max(_from_the_rest(own)) > _UNLIKE:
        warnings.append("The takes are unlike each other. If the sign is missed, teach it again.")
    return profile.changed(words=(*others, word)), warnings


def alike(takes: Sequence[TaughtTake]) -> list[TaughtTake]:
    """Without those that are some other gesture, which would type the word too."""
    kept = [(take, sign) for take in takes if (sign := core(take_of(take.stored)))]
    while len(kept) > FEWEST_KEPT and max(remoteness := _from_the_rest([sign for _, sign in kept])) > _UNLIKE:
        del kept[np.argmax(remoteness)]
    return [take for take, _ in kept]


def left_out(at: int) -> str:
    return f"Take {at + 1} is unlike the others, so it is left out."


def _from_the_rest(takes: list[Take]) -> list[float]:
    """Each one's remoteness from a sign that only the others have taught."""
    rests = (Vocabulary([takes[:at] + takes[at + 1 :]], MODELS) for at in range(len(takes)))
    return [rest.remoteness(rest.compare_take(take))[0] for take, rest in zip(takes, rests, strict=True)]


def _spelled_as(ticks: Sequence[Scores | None], sign: Take) -> str:
    decoder, timed = Decoder(Settings(), MODELS, LanguageModel(MODELS), {}), enumerate(ticks)
    spelled = decoder.transcribe(((at * TICK_S, tick) for at, tick in timed), Context(before=None, digits=False))
    if strokes := [each.symbol for each in spelled if isinstance(each, Spelled) and each.symbol in "jz"]:
        return f"the letter {strokes[0].upper()}"
    if np.sqrt(np.nanvar(sign.hands[:, 0, :, :2], axis=0).sum(axis=-1)).mean() > _STILL_PALMS:
        return ""
    shapes = np.mean([tick.shapes for tick in ticks if tick], axis=0)
    for command, shape in COMMAND_SIGNS.items():
        if shapes[INDEX[shape]] > 0.5:
            return f"the command {title(command)}"
    letter = SPELLING.likeliest(shapes)
    return f"the letter {letter.upper()}" if letter.isalpha() else "a space" if letter else ""
