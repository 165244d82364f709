"""The form of qt.py, for the system's own Python."""

import json

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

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
window, box = Gtk.Window(), Gtk.Box(orientation=Gtk.Orientation.VERTICAL)


class Editor(Gtk.TextView):
    def get_text(self):
        return self.get_buffer().props.text

    def set_text(self, text):
        self.get_buffer().set_text(text)

    def set_position(self, _):
        self.get_buffer().place_cursor(self.get_buffer().get_end_iter())


fields = [Editor(height_request=100), *(Gtk.Entry(text=text) for text in [*texts.values()][1:])]
chat, password, _, phone, full, code, following, search = fields


def show(*_):
    window.set_title(json.dumps([field.get_text() for field in fields]))


def pressed(_, event):
    if event.keyval == Gdk.KEY_F9:
        question = Gtk.MessageDialog(transient_for=window, title="Question", buttons=Gtk.ButtonsType.YES_NO)
        question.connect(
            "response",
            lambda _, answer: (answer == Gtk.ResponseType.YES and chat.set_text("deleted"), question.destroy()),
        )
        question.set_default_response(Gtk.ResponseType.YES)
        question.show()
    elif event.keyval == Gdk.KEY_F10:
        password.set_visibility(True)
        return True
    elif 0 <= (at := event.keyval - Gdk.KEY_F1) < len(fields):
        fields[at].grab_focus()
        fields[at].set_position(-1)
    return False


for name, field in zip(texts, fields, strict=True):
    field.get_accessible().set_name(name)
    (field.get_buffer() if field is chat else field).connect("changed", show)
    box.add(field)
password.set_visibility(False)
phone.connect("insert-text", lambda field, text, *_: text.isdigit() or field.stop_emission_by_name("insert-text"))
full.set_max_length(12)
code.connect("changed", lambda field: len(field.get_text()) == 4 and following.grab_focus())
(words := Gtk.ListStore(str)).append(["Hello"])
search.set_completion(completion := Gtk.EntryCompletion(model=words, inline_completion=True, popup_completion=False))
completion.set_text_column(0)
window.connect("key-press-event", pressed)
window.add(box)
show()
window.show_all()
Gtk.main()
