"""A Qt text field that keeps its text in the file named on the command line, from when it first has the focus."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLineEdit

if __name__ == "__main__":
    application, field, file = QApplication([]), QLineEdit(), Path(sys.argv[1])
    field.setWindowTitle(sys.argv[2])
    field.textChanged.connect(lambda text: file.write_text(text, encoding="utf-8"))
    application.focusChanged.connect(lambda *_: file.touch())
    field.resize(600, 40)
    field.show()
    field.raise_()
    field.activateWindow()
    application.exec()
