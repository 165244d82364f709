"""Finds an emoji by its name."""

import re
from functools import cache, lru_cache

from signkeys.core.own_word import letters_of
from signkeys.core.signs import Command, Sign, Spelled
from signkeys.text.pages import Entry, PageAction
from signkeys.text.suggestions import SUGGESTIONS, Suggestion

# These come first, in this order, and are also found by these everyday words.
_USUAL = {
    "👍": "yes good like",
    "❤️": "love",
    "😂": "laugh lol",
    "😊": "smile happy",
    "🤟": "ily love",
    "🙏": "please thanks pray",
    "😢": "sad cry",
    "😉": "wink",
    "😘": "kiss",
    "👋": "wave hello bye",
    "👎": "no bad",
    "🎉": "congratulations",
    "👏": "applause",
    "🤗": "hug",
    "😠": "cross",
    "😮": "wow surprised",
    "🤔": "hmm",
    "😴": "tired",
    "😎": "cool",
    "👌": "okay",
    "🔥": "hot",
    "🎂": "birthday",
}
_NEWEST = 13  # Later versions of Unicode's emoji are boxes on many computers.
_LONGEST_NAME = 30


def name_after(name: str, meaning: Sign | Entry) -> str | None:
    """What is spelled so far, after one more sign. None if that is no part of spelling a name."""
    letter = meaning.symbol if isinstance(meaning, Spelled) else meaning
    if type(letter) is str and (letter.isalpha() or letter in " '"):
        return (name + letter).lstrip()[:_LONGEST_NAME]
    if meaning is PageAction.REPEAT:
        return name + name[-1:]
    return name.rstrip()[:-1] if name and meaning is Command.BACKSPACE else None


@lru_cache(maxsize=1)  # The strip asks at every frame.
def emojis_named(spelled: str) -> tuple[Suggestion, ...]:
    """Those with a name, or a word in it, that begins so."""
    if not (letters := letters_of(spelled)):
        return tuple(each for each, _ in _names()[:SUGGESTIONS])
    found = [(each, names) for each, names in _names() if f" {letters}" in names]
    found.sort(key=lambda pair: pair[0].text not in _USUAL and f" {letters}|" not in pair[1])
    return tuple(each for each, _ in found[:SUGGESTIONS])


@cache
def _names() -> list[tuple[Suggestion, str]]:
    """Each emoji, with every ending of its names run together, as " thumbsup| up". A bar ends a whole name."""
    import emoji  # It takes 6 MB, so only those who use it pay.

    named = []
    for text, facts in emoji.EMOJI_DATA.items():
        if facts["status"] == emoji.STATUS["fully_qualified"] and facts["E"] <= _NEWEST and "skin" not in facts["en"]:
            endings = ""
            for name in (facts["en"], *facts.get("alias", ()), *_USUAL.get(text, "").split()):
                words = [letters_of(word) for word in re.split("[_-]", name)]
                endings += "".join(f" {''.join(words[at:])}{'' if at else '|'}" for at in range(len(words)))
            named.append((Suggestion(text, verbatim=True, name=facts["en"].strip(":").replace("_", " ")), endings))
    places = {text: at for at, text in enumerate(_USUAL)}
    return sorted(named, key=lambda pair: (places.get(pair[0].text, len(places)), len(pair[0].name)))
