import pytest

from remit.targets import resolve


@pytest.fixture(scope="session")
def bundle():
    return resolve("lease-revocation@draft").bundle
