"""HTTP exchanges, with the origins that the user named and no others."""

import ssl
import time
from base64 import b64encode
from collections.abc import Iterable
from functools import cached_property
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.request import parse_http_list, parse_keqv_list

import httpx

from remit_runner import __version__
from remit_runner.ijson import Json, Object, from_line

from .settings import Settings, WireError
from .vault import Vault

MAX_BODY_BYTES = 1 << 20
MAX_TIMEOUTS = 3
_ROUTING_HEADERS = {"host", "content-length", "transfer-encoding", "accept-encoding"}


def origin_of(url: str) -> str:
    """Raises ValueError unless `url` is a plain HTTP or HTTPS URL."""
    try:
        parts = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise ValueError(f"not a URL: {error}") from None
    if parts.scheme not in ("http", "https") or not parts.host or (parts.port or 0) > 65535:
        raise ValueError("not a URL that starts with http:// or https:// and a host")
    if parts.userinfo:
        raise ValueError("a URL with a user name or password")
    return f"{parts.scheme}://{parts.netloc.decode()}"


def parsed_json(text: str) -> Object:
    """`{"json": value}` if the text is I-JSON, else nothing."""
    try:
        return {"json": from_line(text.encode())}
    except ValueError:
        return {}


def _challenge(header: str) -> Object:
    scheme, _, parameters = header.partition(" ")
    pairs = [one for one in parse_http_list(parameters) if one.partition("=")[2]]
    named = {name.strip().lower(): value for name, value in parse_keqv_list(pairs).items()}
    return named | {"scheme": scheme.lower()}


class Web:
    def __init__(self, settings: Settings, vault: Vault) -> None:
        self._settings, self._vault = settings, vault
        self._origins = set(map(origin_of, settings.origins))
        self.seconds = settings.request_seconds
        self.timeouts = 0  # in a row

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if self._settings.ca_file:
            context.load_verify_locations(self._settings.ca_file)
        return context

    @cached_property
    def _client(self) -> httpx.Client:
        named: Iterable[str] = (*self._origins, *(e.url for e in self._settings.endpoints.values()))
        uses_tls = any(url.lower().startswith("https") for url in named)
        return httpx.Client(
            trust_env=False,  # a proxy is an origin that the user did not name
            follow_redirects=False,
            # Loading the trust store is slow; a context without one trusts nobody.
            verify=self.tls if uses_tls else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            headers={"User-Agent": f"remit/{__version__}", "Accept-Encoding": "identity"},
            limits=httpx.Limits(keepalive_expiry=1),  # drop connections before servers do
        )

    def allowed(self, url: Json) -> str:
        try:
            origin = origin_of(str(url))
        except ValueError as error:
            raise WireError(f"{url!r} is {error}") from None
        if origin not in self._origins:
            raise WireError(f"{origin} is not an origin that the user named; nothing was sent")
        return str(url)

    def request(self, args: Object) -> Object:
        """The `http` operation."""
        if named := _ROUTING_HEADERS & {name.lower() for name in args.get("headers", ())}:
            raise WireError(f"a step cannot set the header {min(named)}")
        return self.send(self.allowed(args["url"]), args)

    def send(self, url: str, args: Object) -> Object:
        if self.timeouts >= MAX_TIMEOUTS:
            raise WireError(f"gave up after {MAX_TIMEOUTS} requests in a row timed out")
        headers = dict(args.get("headers", {}))
        if args.get("bearer") is not None:
            headers["Authorization"] = f"Bearer {self._vault.keep(args['bearer'])}"
        if "basic" in args:
            pair = b64encode(":".join(args["basic"]).encode()).decode()
            headers["Authorization"] = f"Basic {self._vault.keep(pair)}"
        method = args.get("method", "POST" if args.keys() & {"form", "json"} else "GET")
        deadline, body = time.monotonic() + self.seconds, bytearray()
        try:
            with self._client.stream(
                method,
                url,
                params=args.get("query"),
                headers=headers,
                data=args.get("form"),
                json=args.get("json"),
                timeout=self.seconds,
            ) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_BODY_BYTES:
                        raise WireError(f"{method} {url}: the answer is over 1 MiB")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("timed out")
        except httpx.HTTPError as error:
            self.timeouts += isinstance(error, httpx.TimeoutException)
            raise WireError(f"{method} {url}: {type(error).__name__}: {error}") from error
        self.timeouts = 0
        text = body.decode(errors="replace")
        seen: Object = {"status": response.status_code, "headers": dict(response.headers)}
        if "www-authenticate" in response.headers:
            seen["challenge"] = _challenge(response.headers["www-authenticate"])
        return seen | (parsed_json(text) or {"text": text})

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()
