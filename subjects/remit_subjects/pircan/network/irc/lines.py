"""One IRC line, with IRCv3 tags."""

from typing import NamedTuple


class Line(NamedTuple):
    tags: dict[str, str]
    nick: str
    command: str
    params: list[str]


def parse(raw: bytes) -> Line:
    text = raw.decode(errors="replace").rstrip("\r\n")
    tags, source = {}, ""
    if text.startswith("@"):
        section, _, text = text[1:].partition(" ")
        tags = {key: value for key, _, value in (t.partition("=") for t in section.split(";"))}
    if text.startswith(":"):
        source, _, text = text[1:].partition(" ")
    middle, colon, trailing = text.partition(" :")
    command, *params = middle.split() or [""]
    return Line(tags, source.partition("!")[0], command, [*params, trailing] if colon else params)


def account(line: Line) -> str | None:
    """Of the characters that a tag escapes, an account name can hold only the backslash."""
    return line.tags.get("account", "").replace("\\\\", "\\") or None
