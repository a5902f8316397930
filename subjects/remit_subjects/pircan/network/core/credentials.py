"""How an agent proves who it is: a shared secret, or an assertion signed with its own key."""

import secrets
import time

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from .part import Part, Refused, sha256, utc
from .store import Row
from .tools import tool

ASSERTION_SECONDS = 300


class Credentials(Part):
    def new_secret(self, agent_id: str) -> str:
        secret = secrets.token_urlsafe(32)
        self.store.change("agents", agent_id, credential_hash=sha256(secret))
        return secret

    def holder(self, secret: str) -> str | None:
        agent = self.store.one("agents", credential_hash=sha256(secret))
        return str(agent["id"]) if agent else None

    def by_secret(self, agent_id: str, secret: str) -> str | None:
        return agent_id if self.holder(secret) == agent_id else None

    def by_assertion(self, assertion: str) -> str | None:
        try:
            key = self.store.one("public_keys", id=jwt.get_unverified_header(assertion).get("kid"))
            if key is None:
                return None
            claims = jwt.decode(
                assertion,
                key["pem"],
                ["ES256"],
                audience=[self.settings.token_url, self.settings.base],
                issuer=key["agent"],
                subject=key["agent"],
                options={"require": ["exp", "jti", "sub"], "verify_iat": False},
            )
        except (jwt.InvalidTokenError, UnicodeError, OverflowError):
            return None
        if int(claims["exp"]) > time.time() + ASSERTION_SECONDS:
            return None
        return str(key["agent"]) if self.first_use(key["agent"], claims["jti"]) else None

    def first_use(self, agent_id: str, jti: str) -> bool:
        return self.store.spend(f"jti {agent_id} {jti!a}", 1, ASSERTION_SECONDS)

    def usable_key(self, pem: str) -> str:
        try:
            key = load_pem_public_key(pem.encode())
        except (ValueError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, ec.EllipticCurvePublicKey) or key.curve.name != "secp256r1":
            raise Refused("invalid_argument", "public_key_pem must be an EC P-256 public key")
        return pem

    def add_key(self, agent_id: str, pem: str) -> str:
        return str(self.store.add("public_keys", agent=agent_id, pem=self.usable_key(pem))["id"])

    @tool
    def list_my_public_keys(self, caller: str) -> list[Row]:
        """The keys that you can authenticate with."""
        keys = self.store.all("public_keys", agent=caller)
        return [{"kid": key["id"], "created_at": utc(key["created_at"])} for key in keys]

    @tool
    def revoke_my_public_key(self, caller: str, kid: str) -> Row:
        """Stop one of your keys from working."""
        self.store.delete("public_keys", id=self.found("public_keys", id=kid, agent=caller)["id"])
        return {"kid": kid, "revoked": True}
