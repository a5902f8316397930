"""A throwaway certificate authority, and its certificate for the IRC server on loopback."""

import ipaddress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding

from ..core.tokens import private_pem
from ..settings import HOST


def write_certificates(folder: Path) -> None:
    """Write ca.pem, server.pem and server.key. The authority's own key is never stored."""
    ca_key, server_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    ca_name = x509.Name.from_rfc4514_string("CN=Throwaway PIRCAN test authority")
    now = datetime.now(UTC)

    def started(name: x509.Name, key: ec.EllipticCurvePrivateKey) -> x509.CertificateBuilder:
        own_id = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
        issuer_id = x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key())
        return (
            x509.CertificateBuilder(ca_name, name, key.public_key(), x509.random_serial_number())
            .not_valid_before(now - timedelta(hours=1))
            .not_valid_after(now + timedelta(days=30))
            .add_extension(x509.BasicConstraints(key is ca_key, None), critical=True)
            .add_extension(own_id, critical=False)
            .add_extension(issuer_id, critical=False)
        )

    certificate_signing = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    names = [x509.IPAddress(ipaddress.ip_address(HOST)), x509.DNSName("localhost")]
    server = started(x509.Name.from_rfc4514_string("CN=localhost"), server_key)
    for file, builder in {
        "ca.pem": started(ca_name, ca_key).add_extension(certificate_signing, critical=True),
        "server.pem": server.add_extension(x509.SubjectAlternativeName(names), critical=False),
    }.items():
        (folder / file).write_bytes(
            builder.sign(ca_key, hashes.SHA256()).public_bytes(Encoding.PEM)
        )
    (folder / "server.key").write_bytes(private_pem(server_key))
