"""Git URLs, and keeping their credentials out of everything that is shown or stored."""

from __future__ import annotations

import re
from urllib.parse import unquote

# As git decides it: a colon before the first slash.
_URL = re.compile(r"[^/:]+:")
# The first alternative takes a password with an unescaped slash, but not a port.
_USER = re.compile(r"(?:\w+::)?(?:([\w+.-]+)://)?([^/:@]*:(?!\d+/|/).*|[^/]*)@")
_USER_IN_TEXT = re.compile(r"(?<=://)[^/\s]{1,2000}@")
_SHORTEST_SECRET = 4


def is_url(location: str) -> bool:
    return bool(_URL.match(location))


def public(location: str) -> str:
    """Drop the password, token and query of a URL. The login name of ssh is no secret."""
    if not is_url(location) or location.startswith("file://"):
        return location
    found = _USER.match(location)
    if found and (found[1] or is_url(location[found.end() :])):
        over_ssh = "ssh" in (found[1] or "ssh")
        login = found[2].partition(":")[0] + "@" if over_ssh else ""
        location = location[: found.start(2)] + login + location[found.end() :]
    return location.partition("?")[0]


def redact(text: str, url: str = "") -> str:
    """Remove from a message the credentials of any URL, and those of `url` wherever they stand."""
    shown = public(url)
    if shown != url:
        text = text.replace(url, shown)
        user, query = _USER.match(url), url.partition("?")[2]
        parts = [*(user[2].split(":", 1) if user else ()), query]
        parts += [pair.partition("=")[2] for pair in query.split("&")]
        # Git cuts a password at an unescaped mark, and may quote a piece as the host.
        parts += [piece for part in parts for piece in re.split("[@/?#]", part)]
        secrets = {form for part in parts for form in (part, unquote(part)) if form not in shown}
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "***")
    return _USER_IN_TEXT.sub("", text)
