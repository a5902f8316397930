"""RFC 8785 text, quickly."""

import json
import re

from remit_runner.ijson import Json

_encode = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False
).encode
# Python writes these otherwise: whole floats, exponents, and the order of keys beyond the BMP.
_MAY_DIFFER = re.compile(r"\.0[,}\]]|\.0$|e[-+][0-9]+(?:[,}\]]|$)|[\U00010000-\U0010ffff]")


def canonical(value: Json) -> str:
    """rfc8785 is the authority. The standard encoder stands in where it gives the same text."""
    text = _encode(value)
    if (".0" in text or "e-" in text or "e+" in text or not text.isascii()) and _MAY_DIFFER.search(
        text
    ):
        import rfc8785

        return rfc8785.dumps(value).decode()
    return text
