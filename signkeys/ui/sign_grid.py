"""Pictures of signs, each with its meaning."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QVBoxLayout, QWidget

from signkeys.ui.pictures import sign_pixmap
from signkeys.ui.widgets import label, recast, row

_DRAWING_MS = 150


class _Cell(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.name, self.caption = QLabel(), label(role="sign"), label(role="small")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.addLayout(heading := row(None, self.name, self.picture, None))
        column.addWidget(self.caption, 1)
        heading.setSpacing(3)
        column.setSpacing(0)
        column.setContentsMargins(1, 2, 1, 2)


class SignGrid(QWidget):
    def __init__(self, side_px: int) -> None:
        super().__init__()
        self._side_px, self._grid, self._cells = side_px, QGridLayout(self), list[_Cell]()
        self._grid.setSpacing(2)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._shown: object = None
        self.captions: Mapping[str, str] = {}

    def draw_ahead(self, signs: Iterable[str], left_handed: bool) -> None:
        """One at a time, since a whole page of pictures takes most of a second."""
        for at, sign in enumerate(signs):
            QTimer.singleShot(at * _DRAWING_MS, self, partial(sign_pixmap, sign, self._side_px, left_handed))

    def show_signs(self, captions: Mapping[str, str], columns: int, left_handed: bool) -> None:
        if self._shown != (wanted := (captions, columns, left_handed)):
            self._shown, self.captions = wanted, captions
            self._cells += [_Cell() for _ in range(len(captions) - len(self._cells))]
            for column in range(max(columns, self._grid.columnCount())):
                self._grid.setColumnStretch(column, column < columns)
            for cell in self._cells[len(captions) :]:
                cell.hide()
            for at, (cell, (sign, caption)) in enumerate(zip(self._cells, captions.items(), strict=False)):
                cell.picture.setPixmap(sign_pixmap(sign, self._side_px, left_handed))
                cell.name.setText(sign.upper())
                cell.caption.setText(caption)
                recast(cell.caption, "mark" if len(caption) == 1 else "small")
                self._grid.addWidget(cell, *divmod(at, columns))
                cell.show()
            self.mark("")

    def mark(self, forming: str) -> None:
        for cell, sign in zip(self._cells, self.captions, strict=False):
            recast(cell, "forming" if sign == forming else "cell")
