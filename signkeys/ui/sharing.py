"""Brings a profile in, and lets a signer export it, or their practice recordings once told what those hold."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from signkeys.profiles.folder import SUFFIX
from signkeys.profiles.format import Profile
from signkeys.profiles.practised import WHAT_IS_SHARED, export_spellings, require_spellings
from signkeys.ui.link import ServiceLink
from signkeys.ui.widgets import confirm, inform

EXPORT = "Export my practice recordings…"
_PROFILES = f"SignKeys profiles (*{SUFFIX});;All files (*)"


def import_profile(window: QWidget, link: ServiceLink) -> None:
    if file := QFileDialog.getOpenFileName(window, "Import", str(Path.home()), _PROFILES)[0]:
        link.config.change(profile=(name := link.profiles.add_from(Path(file))))
        inform(window, f'"{name}" has been imported, and is in use now.')


def export_profile(window: QWidget, link: ServiceLink, name: str) -> None:
    if path := _saved_as(window, name + SUFFIX, _PROFILES):
        link.profiles.export(name, path)
        inform(window, f'"{name}" is saved as {path}. On another computer, choose Import.')


def export_practice(window: QWidget, profile: Profile) -> None:
    require_spellings(profile)
    agreed = confirm(window, f"Your recordings can help SignKeys to read other signers. {WHAT_IS_SHARED}\n\nSave it?")
    if agreed and (path := _saved_as(window, "practice.npz", "Recordings of landmarks (*.npz)")):
        inform(window, export_spellings(profile, path))


def _saved_as(window: QWidget, name: str, kinds: str) -> Path | None:
    dialog = QFileDialog(window, "Export", str(Path.home() / name), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
