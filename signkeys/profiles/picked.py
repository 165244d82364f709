"""The words that have been picked from the suggestions, with how often. They are kept in alphabetical order and with
no times, so that no message can be read from them."""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from signkeys.settings.store import config_folder, stamp, write_privately

MOST_PICKED = 300
_FORMAT = TypeAdapter(dict[Annotated[str, Field(pattern="^[a-z]{1,50}$")], int])


class PickedWords:
    def __init__(self) -> None:
        self._counts: Mapping[str, int] = {}
        self._words: tuple[str, ...] = ()
        self._stamp: object = None

    @property
    def path(self) -> Path:
        return config_folder() / "picked-words.json"

    @property
    def words(self) -> tuple[str, ...]:
        """As the file has them now. It is the same object until that changes. A damaged file holds none."""
        if (now := stamp(self.path)) != self._stamp:
            try:
                self._counts = dict(Counter(_FORMAT.validate_json(self.path.read_bytes())).most_common(MOST_PICKED))
            except (OSError, ValueError):
                self._counts = {}
            self._stamp, self._words = now, tuple(sorted(self._counts))
        return self._words

    def add(self, words: Collection[str]) -> None:
        """The least picked make room."""
        old = Counter({word: self._counts[word] for word in self.words if word not in words})
        new = {word: self._counts.get(word, 0) + 1 for word in words}
        self._save(dict(old.most_common(MOST_PICKED - len(new))) | new)

    def remove(self, words: Collection[str]) -> None:
        self._save({word: self._counts[word] for word in self.words if word not in words})

    def _save(self, counts: Mapping[str, int]) -> None:
        write_privately(self.path, _FORMAT.dump_json(dict(sorted(counts.items())), indent=1))
