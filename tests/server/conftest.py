import httpx
import pytest

from deckhand.server.services import Services
from tests.support import serving


@pytest.fixture
def services(database):
    return Services(database)


@pytest.fixture
def client(services):
    with serving(services) as address, httpx.Client(base_url=address, trust_env=False, timeout=120) as opened:
        yield opened
