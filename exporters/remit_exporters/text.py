"""Template filters that keep a family's text as text in generated source."""

import re
import textwrap

from .language import Text

_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def string_literal(rules: Text, text: str) -> str:
    """In double quotes, and ASCII throughout."""

    def spell(character: str) -> str:
        code = ord(character)
        if character in _SHORT_ESCAPES:
            return _SHORT_ESCAPES[character]
        if " " <= character <= "~" and character not in rules.also_escape:
            return character
        if code <= 0xFFFF:
            return rules.escape % code
        if rules.wide_escape:
            return rules.wide_escape % code
        high, low = divmod(code - 0x10000, 0x400)
        return rules.escape % (0xD800 + high) + rules.escape % (0xDC00 + low)

    return '"' + "".join(map(spell, text)) + '"'


def one_line(text: str) -> str:
    """Without line breaks, controls, or the invisible characters that reorder source."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def comment(rules: Text, text: str, prefix: str, width: int = 80) -> str:
    """One wrapped paragraph with `prefix` before each line, and no final line break."""
    text = one_line(text)
    for old, new in {"*/": "* /", "/*": "/ *", **rules.comment_replacements}.items():
        # Twice, since replacing "''" in "'''" leaves another.
        text = text.replace(old, new)
        text = text if old in new else text.replace(old, new)
    room = max(width - len(prefix.expandtabs(4)), 20)
    lines = textwrap.wrap(text, room, break_on_hyphens=False)
    return "\n".join(prefix + line.strip() for line in lines)


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|#~$]", r"\\\g<0>", one_line(text))
