"""A form whose title is its fields' texts. F1 to F8 go to a field's end, F9 opens a question, and F10 shows the
password."""

import json

from PySide6.QtGui import QRegularExpressionValidator, QShortcut
from PySide6.QtWidgets import QApplication, QCompleter, QFormLayout, QLineEdit, QMessageBox, QPlainTextEdit, QWidget

application, window = QApplication([]), QWidget()
texts = {
    "Chat": "",
    "Secret": "",
    "E-mail:": "",
    "Phone": "5551234",
    "Full": "my own words",
    "Code": "",
    "Next": "xfox",
    "Search": "",
}


class Editor(QPlainTextEdit):
    text, setText = QPlainTextEdit.toPlainText, QPlainTextEdit.setPlainText

    def end(self, _):
        self.moveCursor(self.textCursor().MoveOperation.End)


fields, form = [Editor(), *map(QLineEdit, [*texts.values()][1:])], QFormLayout(window)
chat, password, _, phone, full, code, following, search = fields


def show(*_):
    window.setWindowTitle(json.dumps([field.text() for field in fields]))


def ask():
    if QMessageBox.question(window, "Question", "Delete it all?") == QMessageBox.StandardButton.Yes:
        chat.setText("deleted")


for number, (name, field) in enumerate(zip(texts, fields, strict=True), 1):
    form.addRow(name, field)
    field.textChanged.connect(show)
    QShortcut(f"F{number}", window, lambda field=field: (field.setFocus(), field.end(False)))
QShortcut("F10", window, lambda: password.setEchoMode(QLineEdit.EchoMode.Normal))
QShortcut("F9", window, ask)
password.setEchoMode(QLineEdit.EchoMode.Password)
phone.setValidator(QRegularExpressionValidator("[0-9]*"))
full.setMaxLength(12)
code.textEdited.connect(lambda text: len(text) == 4 and following.setFocus())
search.setCompleter(QCompleter(["Hello"], completionMode=QCompleter.CompletionMode.InlineCompletion))
show()
window.show()
application.exec()
