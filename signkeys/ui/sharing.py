"""Lets a signer export their practice recordings, having been told what they hold."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from signkeys.profiles.format import Profile
from signkeys.profiles.practised import WHAT_IS_SHARED, export_spellings, require_spellings
from signkeys.ui.widgets import confirm, inform

EXPORT = "Export my practice recordings…"


def export_practice(window: QWidget, profile: Profile) -> None:
    require_spellings(profile)
    if not confirm(window, f"Your recordings can help SignKeys to read other signers. {WHAT_IS_SHARED}\n\nSave it?"):
        return
    dialog = QFileDialog(window, "Export", str(Path.home() / "practice.npz"), "Recordings of landmarks (*.npz)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("npz")
    if dialog.exec():
        inform(window, export_spellings(profile, Path(dialog.selectedFiles()[0])))
