"""The one look of every window: light, dark, or in high contrast."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, QTemporaryDir
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen, QPixmap

from signkeys.settings.model import Settings, Theme


class Colours(NamedTuple):
    ground: str
    card: str
    text: str
    faint: str
    edge: str
    accent: str
    on_accent: str
    good: str
    fair: str
    poor: str
    """These three are grounds for `text`."""


LIGHT = Colours(
    "#f4f6fa", "#ffffff", "#17202b", "#526070", "#8591a0", "#1a5fc8", "#ffffff", "#bfe8cb", "#ffe59a", "#ffc2bb"
)
DARK = Colours(
    "#171c23", "#252d38", "#eef2f7", "#a9b5c4", "#6f7d8f", "#82b4ff", "#0d1726", "#1d5a36", "#6b5210", "#8c2a24"
)
CONTRAST = Colours(
    "#000000", "#000000", "#ffffff", "#e0e0e0", "#ffffff", "#ffff00", "#000000", "#005200", "#574500", "#8f0000"
)
_STROKES = {
    "down": ((8, 18), (24, 34), (40, 18)),
    "up": ((8, 32), (24, 16), (40, 32)),
    "tick": ((9, 25), (20, 36), (39, 13)),
}

_SHEET = """
QWidget {{ background: {ground}; color: {text}; font-size: {size}pt;
    selection-background-color: {accent}; selection-color: {on_accent}; }}
QLabel, QCheckBox, QRadioButton {{ background: transparent; }}
QScrollArea {{ border: none; }}
*[role="title"] {{ font-size: {title}pt; font-weight: bold; }}
*[role="faint"] {{ color: {faint}; }}
*[role="card"], *[role="warning"], *[role="good"], *[role="fair"], *[role="poor"] {{
    background: {card}; border: {outline}px solid {edge}; border-radius: 8px; padding: 6px; }}
*[role="warning"], *[role="fair"] {{ background: {fair}; }}
*[role="good"] {{ background: {good}; }}
*[role="poor"] {{ background: {poor}; }}
*[role="small"] {{ font-size: {small}pt; }}
*[role="mark"], *[role="sign"] {{ font-weight: bold; }}
*[role="sign"] {{ color: {accent}; }}
*[role="cell"], *[role="forming"] {{ border: 2px solid transparent; border-radius: 8px; }}
*[role="forming"] {{ border-color: {accent}; background: {card}; }}
*[role="strip"], *[role="overlay"] {{ border: 2px solid {edge}; }}
*[role="strip"] {{ border-color: {accent}; }}
*[role="box"] {{ background: {card}; border: 2px solid {edge}; border-radius: 8px; padding: 6px; }}
*[role="unseen"] {{ border: {outline}px solid transparent; padding: 6px; }}
*[role="unsent"] {{ color: {faint}; text-decoration: underline; }}
*[role="chip"] {{ background: {accent}; color: {on_accent}; border-radius: 6px; padding: 0 4px; margin: 3px 0; }}
*[role="choice"], *[role="chosen"] {{
    background: {card}; border: {line}px solid {edge}; border-radius: 6px; padding: 0 2px; margin: 1px 0; }}
*[role="chosen"] {{ background: {accent}; color: {on_accent}; }}
*[role="step"] {{ color: {accent}; font-weight: bold; border-bottom: 3px solid {accent}; padding: 4px; }}
*[role="other-step"] {{ color: {faint}; border-bottom: 1px solid {edge}; padding: 4px 4px 6px; }}

QPushButton, QToolButton, QComboBox, QLineEdit, QAbstractSpinBox, QListWidget, QTextBrowser {{
    background: {card}; border: {line}px solid {edge}; border-radius: 8px; padding: 5px 8px; }}
QPushButton {{ padding: 7px 16px; }}
QToolButton {{ padding: 2px; }}
QPushButton:hover, QToolButton:hover {{ border-color: {accent}; }}
QPushButton[role="primary"], QPushButton:checked, QToolButton:checked {{
    background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: bold; }}
QPushButton[role="more"], QPushButton[role="more"]:checked {{
    background: transparent; color: {accent}; border-color: transparent; font-weight: normal; padding: 7px 8px; }}
QCheckBox, QRadioButton {{ border: {line}px solid transparent; border-radius: 6px; padding: 2px; spacing: 8px; }}
QPushButton:focus, QPushButton[role="more"]:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus,
QAbstractSpinBox:focus, QListWidget:focus, QCheckBox:focus, QRadioButton:focus {{
    border: 2px solid {accent}; outline: none; }}
QPushButton[role="primary"]:focus, QPushButton:checked:focus, QToolButton:checked:focus {{ border: 2px solid {text}; }}
QPushButton:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {{
    background: {ground}; color: {faint}; border: {line}px dashed {edge}; font-weight: normal; }}
QLabel:disabled, QCheckBox:disabled {{ color: {faint}; }}

QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: {knob}px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow, QPushButton::menu-indicator {{
    image: url("{down}"); width: {mark}px; height: {mark}px; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 6px; }}
QAbstractSpinBox::up-arrow {{ image: url("{up}"); width: {mark}px; height: {mark}px; }}
QCheckBox::indicator, QRadioButton::indicator, QMenu::indicator {{
    background: {card}; border: 2px solid {edge}; border-radius: 4px; width: {mark}px; height: {mark}px; }}
QRadioButton::indicator, QMenu::indicator:exclusive {{ border-radius: {round}px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QMenu::indicator:checked {{
    background: {accent}; border-color: {accent}; image: url("{tick}"); }}
QCheckBox::indicator:checked:disabled {{ background: {edge}; border-color: {edge}; }}
QProgressBar {{ background: {card}; border: {line}px solid {edge}; border-radius: 6px; max-height: 12px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 5px; }}
QProgressBar[role="hold"] {{ background: transparent; border: none; min-height: {bar}px; max-height: {bar}px; }}
QProgressBar[role="hold"]::chunk {{ border-radius: 2px; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {edge}; }}
QTabBar::tab {{ color: {faint}; padding: 7px 14px; border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {accent}; }}
QTabBar::tab:focus {{ text-decoration: underline; }}
QMenu, QToolTip {{ background: {card}; color: {text}; border: {line}px solid {edge}; padding: 4px; }}
QMenu::item {{ padding: 3px 24px 3px 8px; }}
QMenu::item:selected {{ background: {accent}; color: {on_accent}; }}
QMenu::separator {{ background: {edge}; height: 1px; margin: 4px; }}
QScrollBar {{ background: {ground}; border: none; }}
QScrollBar::handle {{ background: {edge}; border-radius: 4px; margin: 3px; min-height: 30px; min-width: 6px; }}
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{
    background: none; border: none; width: 0; height: 0; }}
"""


def colours(settings: Settings) -> Colours:
    dark_desktop = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    dark = dark_desktop if settings.theme is Theme.SYSTEM else settings.theme is Theme.DARK
    return CONTRAST if settings.high_contrast else DARK if dark else LIGHT


def style_sheet(settings: Settings) -> str:
    size_pt, its, contrast = 16 if settings.large_text else 11, colours(settings), settings.high_contrast
    mark_px = 2 * round(0.6 * size_pt)
    return _SHEET.format(
        **its._asdict(),
        **{name: _drawn(name, its.on_accent if name == "tick" else its.text) for name in _STROKES},
        size=size_pt,
        title=size_pt + 7,
        small=round(0.8 * size_pt),
        line=1 + contrast,
        outline=2 * contrast,
        mark=mark_px,
        round=mark_px // 2 + 2,
        bar=size_pt // 2,
        knob=mark_px + 14,
    )


_folder = cache(QTemporaryDir)


@cache
def _drawn(name: str, colour: str) -> str:
    """A style sheet takes its arrows and ticks only from files."""
    picture, file = QPixmap(48, 48), _folder().filePath(f"{name}-{colour[1:]}.png")
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as paint:
        paint.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint.setPen(QPen(QColor(colour), 7, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
        paint.drawPolyline([QPoint(*each) for each in _STROKES[name]])
    picture.save(file)
    return file
