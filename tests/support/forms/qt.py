"""A form whose title is its fields' texts. F1 to F8 go to a field's end, and F9 opens a question."""

import json

from PySide6.QtGui import QRegularExpressionValidator, QShortcut
from PySide6.QtWidgets import QApplication, QCompleter, QFormLayout, QLineEdit, QMessageBox, QWidget

application, window = QApplication([]), QWidget()
texts = {
    "Chat": "",
    "Password": "",
    "E-mail:": "",
    "Phone": "5551234",
    "Full": "my own words",
    "Code": "",
    "Next": "xfox",
    "Search": "",
}
fields, form = [QLineEdit(text) for text in texts.values()], QFormLayout(window)
chat, password, _, phone, full, code, following, search = fields


def show():
    window.setWindowTitle(json.dumps([field.text() for field in fields]))


def ask():
    if QMessageBox.question(window, "Question", "Delete it all?") == QMessageBox.StandardButton.Yes:
        chat.setText("deleted")


for number, (name, field) in enumerate(zip(texts, fields, strict=True), 1):
    form.addRow(name, field)
    field.textChanged.connect(show)
    QShortcut(f"F{number}", window, lambda field=field: (field.setFocus(), field.end(False)))
QShortcut("F9", window, ask)
password.setEchoMode(QLineEdit.EchoMode.Password)
phone.setValidator(QRegularExpressionValidator("[0-9]*"))
full.setMaxLength(12)
code.textEdited.connect(lambda text: len(text) == 3 and following.setFocus())
search.setCompleter(QCompleter(["Hello"], completionMode=QCompleter.CompletionMode.InlineCompletion))
show()
window.show()
application.exec()
