"""Browser sign-ins, which an owner confirms by giving the lobby a code."""

import secrets
import time
from dataclasses import dataclass
from functools import cached_property

from .part import HOUR, Part, Refused, utc
from .store import Row

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


@dataclass
class SignIn:
    code: str | None
    browser: str
    started_at: float
    expires_at: float
    account: str | None = None


class SignIns(Part):
    @cached_property
    def by_cookie(self) -> dict[str, SignIn]:
        return {}

    def live(self) -> dict[str, SignIn]:
        self.by_cookie = {c: s for c, s in self.by_cookie.items() if s.expires_at > time.time()}
        return self.by_cookie

    def visit(self, cookie: str, browser: str) -> tuple[str, SignIn]:
        if cookie not in self.live():
            cookie, now = secrets.token_urlsafe(24), time.time()
            code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(2))
            self.by_cookie[cookie] = SignIn(code, browser[:40], now, now + 600)
        return cookie, self.by_cookie[cookie]

    def take(self, code: str) -> SignIn:
        for sign_in in self.live().values():
            if sign_in.code == code.upper():
                sign_in.code = None
                return sign_in
        raise Refused("not_found", "the code is unknown, used or expired")

    def confirm(self, account: str, code: str) -> Row:
        self.limit(f"login {account}", 10, HOUR)
        sign_in = self.take(code)
        sign_in.account, sign_in.expires_at = account, time.time() + 12 * HOUR
        return {
            "signed_in": True,
            "account": account,
            "browser": sign_in.browser,
            "started_at": utc(sign_in.started_at),
            "warning": "Not you? Send LOGOUT.",
        }

    def end(self, account: str) -> int:
        ended = [sign_in for sign_in in self.live().values() if sign_in.account == account]
        for sign_in in ended:
            sign_in.expires_at = 0
        return len(ended)
