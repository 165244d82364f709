"""A camera's address may hold its password anywhere, so no more of one is ever shown than its host."""

import os.path
import re

_SCHEME = r"[A-Za-z][A-Za-z0-9+]+://"
# As one is mistyped: a scheme gone wrong, a user, a query, a port, or a host ahead of a path.
_LIKE_ONE = re.compile(r"\w\w[:;]?//|\w\w:[/\\]|:.*@|@.*/|\?.*=|/.*=|^[\w.-]+:\d|^([\w-]+\.)+[\w-]+/")


def is_url(source: str) -> bool:
    return re.match(_SCHEME, source) is not None


def is_address(source: str) -> bool:
    """A URL, or what was meant for one."""
    return is_url(source) or (_LIKE_ONE.search(source) is not None and not os.path.exists(source))  # noqa: PTH110


def shown(source: str) -> str:
    """A camera or a file, as a message may name it."""
    if not is_address(source):
        return source
    # Only where the address can be read in one way: a password may hold "/" or "@" too.
    host = re.fullmatch(
        rf"(?:{_SCHEME})?(?:[^/?#]*@)?([\w.-]+|\[[0-9A-Fa-f:]+\])(?::\d{{1,5}})?(?:[/?#][^@]*)?", source
    )
    return host[1] if host else "a network camera"
