"""Offers suggestions for the draft, and puts in the one that is picked."""

import re
from collections.abc import Sequence

from rapidfuzz.distance.Prefix import similarity as shared_length

from signkeys.core.field import FieldKind
from signkeys.core.signs import SPACE, Alternative, Pick, Spelled, text_of
from signkeys.text.draft import Draft, with_a_capital
from signkeys.text.modes import Modes
from signkeys.text.offers import offers, other_readings
from signkeys.text.pages import Mode
from signkeys.text.suggestions import SUGGESTIONS, Suggester, Suggestion
from signkeys.text.writer import Writer


class Picker:
    def __init__(self, draft: Draft, modes: Modes, writer: Writer, suggester: Suggester) -> None:
        self.suggester = suggester
        self.suggests_english = True
        self.picked: list[str] = []
        """Words that have been picked, and were then left as they are."""
        self._draft, self._modes, self._writer = draft, modes, writer
        self._alternatives: tuple[Alternative, ...] = ()
        """Other readings of what was last spelled."""
        self._needs_no_correcting = False
        """The last word was picked, or is a word sign's."""
        self._round: tuple[str, ...] = ()
        """What the accept sign has just written, and then what it gives each time that it is signed again."""
        self._by_sliding: tuple[str, ...] = ()
        """The same, and then what each suggestion would have given in its place."""
        self._last_pick = self._spelled = ""
        """The word that was picked last, and what the accept sign began with."""

    def note(self, alternatives: tuple[Alternative, ...] = (), whole: bool = False) -> None:
        """Something else than a pick has changed the text. A word that is `whole` was not spelled."""
        self._keep_the_last_pick()
        self._alternatives, self._needs_no_correcting, self._round, self._by_sliding = alternatives, whole, (), ()

    def note_deleting(self) -> None:
        self._last_pick = ""
        self.note()

    def note_word_end(self, alternatives: tuple[Alternative, ...]) -> None:
        self._alternatives = alternatives or self._alternatives

    def offered(self, unsent: Sequence[Spelled] = ()) -> tuple[Suggestion, ...]:
        """Nothing until a letter is ours or is shown, so that no stray sign can type a word.

        Straight after the accept sign, the first is what that gives if it is signed again.
        """
        if self._modes.on & {Mode.NUMBERS, Mode.PRIVATE} or not (self._draft.own or unsent):
            return ()
        more = SPACE * self._writer.space_waits + text_of(unsent)
        letters = more.rstrip()
        before = self._draft.passage + letters
        own = 0 if self._needs_no_correcting and not letters else len(self._draft.own + letters)
        alternatives = unsent[-1].alternatives if unsent else self._alternatives
        english = self.suggests_english and not self._modes.literal
        found = offers(self.suggester, before, own, more.endswith(SPACE), alternatives, english)
        if self.suggests_english and self._modes.literal:
            found = (*found, *other_readings(before, own, alternatives))[:SUGGESTIONS]
        cased = [self._cased(each, before) for each in found]
        if self._goes_round and not unsent:
            if len(cased) == SUGGESTIONS:
                del cased[1 if cased[-1].is_a_mark else -1]
            cased.insert(0, Suggestion(self._round[1].strip(), verbatim=True))
        return tuple(cased)

    def pick(self, pick: Pick) -> bool:
        """False if there is no such suggestion."""
        if pick.instead:
            old, *texts = self._by_sliding or ("",)
            self._last_pick = ""
        else:
            old, texts = self._replacements(self.offered())
        if found := pick.at < len(texts) and self._draft.own.endswith(old):
            self._put(old, texts[pick.at : pick.at + 1])
        return found

    def accept(self) -> bool:
        """Takes the first suggestion, then each of the others, and at last goes back to what was spelled."""
        own, (old, texts) = self._draft.own, self._replacements(self.offered())
        others = [own.removesuffix(old) + each for each in texts]
        if self._goes_round:
            self._last_pick, (old, *texts) = "", self._round
        else:
            self._spelled = old
        if not texts:
            return False
        self._put(old, (*texts, old))
        results = [own.removesuffix(old) + texts[0], *others]
        kept = results[0].rfind(SPACE, 0, min(shared_length(results[0], each) for each in results)) + 1
        self._by_sliding = tuple(each[kept:] for each in results)
        return True

    @property
    def _goes_round(self) -> bool:
        return len(self._round) > 1 and bool(self._draft.own) and self._draft.own.endswith(self._round[0])

    def _replacements(self, offered: Sequence[Suggestion]) -> tuple[str, list[str]]:
        """The end of the text, and what each would make of it."""
        word = self._draft.word
        old = max((each.replaces or word for each in offered), key=len, default="")
        gap = SPACE * (self._draft.last_character != SPACE)
        return old, [
            (old + gap * each.spaced if each.follows else old.removesuffix(each.replaces or word)) + each.text
            for each in offered
        ]

    def _put(self, old: str, texts: Sequence[str]) -> None:
        self._writer.pick(old, texts[0])
        self._modes.typed()
        self.note(whole=True)
        self._round = tuple(texts)
        # Where a field may hold a password, nothing is remembered.
        prose = not self._modes.literal and self._modes.focus.kind is not FieldKind.UNKNOWN
        if prose and texts[0] != self._spelled and len(texts[0].split()) <= 2:
            self._last_pick = texts[0].rpartition(SPACE)[2]

    def _keep_the_last_pick(self) -> None:
        word, self._last_pick = self._last_pick, ""
        if re.fullmatch("[A-Za-z]{2,50}", word) and word in re.findall(r"[\w']+", self._draft.text)[-3:]:
            self.picked.append(word.lower())

    def _cased(self, suggestion: Suggestion, before: str) -> Suggestion:
        text = suggestion.text
        if Mode.CAPS_LOCK in self._modes.on and not suggestion.verbatim:
            text = text.upper()
        elif suggestion.follows and self._writer.wants_capital(before + SPACE):
            text = with_a_capital(text)
        return suggestion._replace(text=text)
