"""The operations that need no network: keys, JWTs, HMACs, proofs of work, nonces and texts."""

import hashlib
import hmac
import itertools
import re
import secrets
import time
from collections.abc import Callable
from urllib.parse import quote

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from remit_runner.ijson import Json, Object, plain

from .settings import WireError
from .web import MAX_BODY_BYTES

MAX_WORK_BITS = 28


def key_pair() -> Object:
    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return {"private_pem": private.decode(), "public_pem": public.decode()}


def sign_jwt(args: Object) -> Object:
    now = int(time.time())
    claims = {"iat": now, "exp": now + args["seconds"], "jti": secrets.token_hex(16)}
    header = args["header"]
    return {"token": jwt.encode(claims | args["claims"], args["key"], header["alg"], header)}


def read_jwt(args: Object) -> Object:
    try:
        parts = jwt.decode_complete(args["token"], options={"verify_signature": False})
        header, claims = plain(parts["header"]), plain(parts["payload"])
    except (jwt.PyJWTError, ValueError):
        return {"verified": False}
    now = int(time.time())
    seen = {"header": header, "claims": claims, "now": now}
    if type(claims.get("exp")) in (int, float):
        seen["seconds_left"] = claims["exp"] - now
    if isinstance(claims.get("scope"), str):
        seen["scopes"] = sorted(claims["scope"].split())
    keys = [key for key in args.get("keys", ()) if isinstance(key, dict)]
    named = [key for key in keys if key.get("kid") == header.get("kid")]
    return seen | {"verified": any(_signed_by(args["token"], key) for key in named)}


def _signed_by(token: str, jwk: Object) -> bool:
    try:
        key = jwt.PyJWK({name: value for name, value in jwk.items() if name != "d"})
        jwt.PyJWS().decode(token, key.key, [key.algorithm_name])
    except (jwt.PyJWTError, ValueError, TypeError, KeyError, NotImplementedError):
        return False
    return True


def hmac_sha256(args: Object) -> Object:
    return {"hex": hmac.new(args["key"].encode(), args["text"].encode(), "sha256").hexdigest()}


def proof_of_work(args: Object, pause: Callable[[float], None]) -> Object:
    bits, wanted = args["bits"], args.get("valid", True)
    if type(bits) is not int or not (0 if wanted else 1) <= bits <= MAX_WORK_BITS:
        raise WireError(f"a proof of work takes 1 to {MAX_WORK_BITS} bits, not {bits!r}")
    start, highest = hashlib.sha256(args["prefix"].encode()), ((1 << 256 - bits) - 1).to_bytes(32)
    for number in itertools.count():
        attempt = start.copy()
        attempt.update(b"%x" % number)
        if (attempt.digest() <= highest) == wanted:
            break
        if not number & 0xFFFF:
            pause(0)
    return {"nonce": f"{number:x}"}


def nonce(args: Object) -> Object:
    value = secrets.choice("abcdef") + secrets.token_hex(32)[: args.get("length", 12) - 1]
    return {"value": value, "upper": value.upper()}


def repeat_text(args: Object) -> Object:
    if len(args["text"]) * args["times"] > MAX_BODY_BYTES:
        raise WireError("the text would be over 1 MiB")
    return {"value": args["text"] * args["times"]}


def expand_url(args: Object) -> Object:
    """Level 1 of RFC 6570."""

    def value_of(found: re.Match[str]) -> str:
        value: Json = args["values"].get(found[1], "")
        return quote(str(value), safe="")

    return {"url": re.sub(r"\{([\w.]+)\}", value_of, args["template"])}
