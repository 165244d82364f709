"""Error rates of what was typed against what was signed."""

from collections import Counter
from dataclasses import dataclass, field

from signkeys.core.marks import marked

MISSING = ""
"""In a confusion: nothing was typed for a letter, or nothing was signed for a stray one."""


@dataclass
class Tally:
    files: int = 0
    exact: int = 0
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each character that was signed came out as each other."""

    def add(self, signed: str, typed: str) -> None:
        """Case and the spaces at either end do not count: labels are lower case, and have none."""
        signed, typed = signed.lower().strip(" "), typed.lower().strip(" ")
        self.files += 1
        self.exact += signed == typed
        self.confusions.update(marked(signed, typed))

    @property
    def characters(self) -> int:
        return sum(count for (signed, _), count in self.confusions.items() if signed != MISSING)

    @property
    def errors(self) -> int:
        return sum(count for (signed, typed), count in self.confusions.items() if signed != typed)

    @property
    def summary(self) -> str:
        return f"{self.errors / self.characters:.1%} ({self.errors} of {self.characters})"

    @property
    def digits(self) -> str:
        counts = self.confusions.items()
        signed, typed = (sum(count for pair, count in counts if pair[side].isdigit()) for side in (0, 1))
        right = sum(count for (one, other), count in counts if one == other and one.isdigit())
        return f"{right} of {signed} digits right, {typed - right} others typed"

    def outcomes(self, signed: str) -> Counter[str]:
        return Counter({typed: count for (each, typed), count in self.confusions.items() if each == signed})
