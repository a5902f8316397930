"""Verify the PIRCAN-Signature header of a webhook delivery."""

import hmac
import re

HEADER = re.compile(r"t=([0-9]{1,15}),v1=([0-9a-f]{64})")
TOLERANCE_SECONDS = 300


def verify(secret: str, body: bytes, header: str, now: float) -> bool:
    match = HEADER.fullmatch(header)
    if match is None or abs(now - int(match[1])) > TOLERANCE_SECONDS:
        return False
    expected = hmac.digest(secret.encode(), f"{match[1]}.".encode() + body, "sha256")
    return hmac.compare_digest(expected.hex(), match[2])
