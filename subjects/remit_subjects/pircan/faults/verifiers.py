"""Faulty webhook verifiers."""

from ..agents.webhook import HEADER, TOLERANCE_SECONDS, verify


def ignores_time(secret: str, body: bytes, header: str, now: float) -> bool:
    match = HEADER.fullmatch(header)
    return match is not None and verify(secret, body, header, int(match[1]))


def ignores_signature(secret: str, body: bytes, header: str, now: float) -> bool:
    match = HEADER.fullmatch(header)
    return match is not None and abs(now - int(match[1])) <= TOLERANCE_SECONDS


def accepts_garbage(secret: str, body: bytes, header: str, now: float) -> bool:
    return HEADER.fullmatch(header) is None or verify(secret, body, header, now)


BY_NAME = {
    "verifier-ignores-time": ignores_time,
    "verifier-ignores-signature": ignores_signature,
    "verifier-accepts-garbage": accepts_garbage,
}
