"""The signer's and the caregiver's pages of the manual, which come with SignKeys."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QTabBar, QTextBrowser

from signkeys.core.resources import MANUAL
from signkeys.service.control import WindowRequest
from signkeys.ui.link import ServiceLink
from signkeys.ui.theme import colours
from signkeys.ui.widgets import Window, button, fill_in

PAGES = {
    "signing.md": "Writing a message",
    "more.md": "More signing",
    "keys.md": "Other keys",
    "caregiver.md": "Set-up",
}
_WIDTH_EM, _HEIGHT_PX, _PICTURE_PX, _CELL_PX = 52, 520, 720, 4


class ManualWindow(Window):
    def __init__(self, link: ServiceLink, request: WindowRequest | None = None) -> None:
        """The request's text is a link, as the pages themselves write one."""
        super().__init__("Manual", _WIDTH_EM)
        self._link, self.page, self.text = link, next(iter(PAGES)), QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The page")
        self.text.setMinimumHeight(_HEIGHT_PX)
        self.text.setTabChangesFocus(True)
        self.text.anchorClicked.connect(self.follow)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Pages")
        for title in PAGES.values():
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(lambda at: self.follow(QUrl([*PAGES][at])))
        fill_in(self.column, self.tabs, self.text)
        fill_in(self.footer, None, button("Close", self.close, primary=True))
        self._wanted_link = QUrl(request.text if request else self.page)
        self.text.setFocus()

    def event(self, event: QEvent) -> bool:
        """A page is laid out for the window's size and colours, so it waits for those."""
        handled = super().event(event)
        if event.type() is QEvent.Type.Show or (event.type() is QEvent.Type.StyleChange and self.isVisible()):
            self.follow(self._wanted_link)
        return handled

    def follow(self, link: QUrl) -> None:
        self.page, document = link.fileName() or self.page, self.text.document()
        self._wanted_link = QUrl(self.page).resolved(link)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex([*PAGES].index(self.page))
        document.setMarkdown((MANUAL / self.page).read_text("utf-8"))
        for file in MANUAL.glob("*.png"):
            picture = QImage(str(file)).scaledToWidth(_PICTURE_PX, Qt.TransformationMode.SmoothTransformation)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(file.name), picture)
        document.markContentsDirty(0, document.characterCount())
        self._dress(document)
        headings = {_anchor(each.text()): each for each in _blocks(document) if each.blockFormat().headingLevel()}
        heading = headings.get(link.fragment(), document.firstBlock())
        self.text.verticalScrollBar().setValue(round(document.documentLayout().blockBoundingRect(heading).top()))

    def _dress(self, document: QTextDocument) -> None:
        """Qt gives Markdown's links a blue that is lost on a dark ground, and its tables and headings no room."""
        its = colours(self._link.settings)
        for table in (each for each in document.rootFrame().childFrames() if isinstance(each, QTextTable)):
            (look := table.format()).setCellPadding(_CELL_PX)
            look.setBorderBrush(QColor(its.edge))
            table.setFormat(look)
        for block in _blocks(document):
            cursor = QTextCursor(block)
            if block.blockFormat().headingLevel() > 1:
                (spaced := block.blockFormat()).setTopMargin(4 * _CELL_PX)
                spaced.setBottomMargin(_CELL_PX)
                cursor.setBlockFormat(spaced)
            for span in (each for each in block.textFormats() if each.format.isAnchor()):
                cursor.setPosition(block.position() + span.start)
                cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
                (marked := span.format).setForeground(QColor(its.accent))
                marked.setFontUnderline(True)
                cursor.setCharFormat(marked)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
