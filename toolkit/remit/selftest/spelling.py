"""Writes the tests' data as bytes, with exact control where a test asks for it."""

import json

from remit_runner.ijson import Json

RAW = "~"  # a string that starts with this is JSON text, to be written as it stands
ABSENT = RAW + "absent"


def spell(value: Json, loose: bool = False) -> str:
    """Compact with sorted keys; or if `loose` with CRLF, tabs, escapes and keys in reverse."""
    comma, colon = (",\r\n\t", " : ") if loose else (",", ":")
    if isinstance(value, list):
        return "[" + comma.join(spell(item, loose) for item in value) + "]"
    if isinstance(value, dict):
        members = (
            json.dumps(key, ensure_ascii=loose) + colon + spell(value[key], loose)
            for key in sorted(value, reverse=loose)
            if value[key] != ABSENT
        )
        return "{" + comma.join(members) + "}"
    if isinstance(value, str) and value.startswith(RAW):
        return value.removeprefix(RAW)
    return json.dumps(value, ensure_ascii=loose)


def meaning(value: Json) -> Json:
    """What a reader of the spelt value sees."""
    return json.loads(spell(value))


def text_bytes(text: Json, seq: int = 0) -> bytes:
    """A string, or an array of pieces."""
    parts, filler = [], None
    for piece in text if isinstance(text, list) else [text]:
        if isinstance(piece, str):
            parts.append(piece.replace("<seq>", str(seq)).encode())
        elif "hex" in piece:
            parts.append(bytes.fromhex(piece["hex"]))
        else:
            parts.append(piece["repeat"].encode() * piece.get("times", 0))
            filler = (len(parts) - 1, piece) if "until_bytes" in piece else filler
    if filler:
        position, piece = filler
        unit = piece["repeat"].encode()
        times, spaces = divmod(piece["until_bytes"] - sum(map(len, parts)), len(unit))
        parts[position] = unit * times + b" " * spaces
    return b"".join(parts)
