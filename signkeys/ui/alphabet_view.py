"""The alphabet, coloured by how well each letter reads."""

from collections.abc import Mapping
from string import ascii_lowercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from signkeys.ui.widgets import label, recast, row, stack

_GRADES = {
    "good": ("✓", "reads well"),
    "fair": ("~", "sometimes wrong"),
    "poor": ("✗", "often wrong"),
    "card": ("·", "not tried yet"),
}


class AlphabetView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles, grid = {letter: label() for letter in ascii_lowercase}, QGridLayout()
        grid.setSpacing(5)
        for at, tile in enumerate(self.tiles.values()):
            tile.setAlignment(Qt.AlignmentFlag.AlignCenter)
            tile.setStyleSheet("font-weight: bold")
            grid.addWidget(tile, *divmod(at, 13))
            grid.setColumnStretch(at % 13, 1)
        legend = [label(" ".join(words), role) for role, words in _GRADES.items()]
        for each in legend:
            each.setWordWrap(False)
        self.setLayout(layout := stack(grid, row(None, *legend, None)))
        layout.setContentsMargins(0, 0, 0, 0)

    def show_marks(self, marks: Mapping[str, str]) -> None:
        """As `Profile.marks`."""
        for letter, tile in self.tiles.items():
            right = its.count("+") / len(its) if (its := marks.get(letter)) else None
            role = "card" if right is None else "good" if right >= 0.85 else "fair" if right >= 0.5 else "poor"
            sign, words = _GRADES[role]
            tile.setText(f"{letter.upper()}\n{sign}")
            tile.setAccessibleName(f"{letter.upper()} {words}")
            recast(tile, role)
