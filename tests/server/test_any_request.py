"""Schemathesis against every route. DECKHAND_EXAMPLES=1000 makes it a long run."""

import logging
import os
from contextlib import closing

import httpx
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from deckhand.server.app import create_app
from deckhand.server.network import Network
from deckhand.server.services import Services
from deckhand.store.database import Database
from tests.support import serving

EXAMPLES = int(os.environ.get("DECKHAND_EXAMPLES", 5))


def real_names(client):
    """Made-up names only ever meet a 404."""

    def make(path, **body):
        address = client.post(f"/_api/{path}", json=body).json()["address"]
        return address.removesuffix("/projector").rpartition("/")[2]

    table, codes = make("binary-hacker/tables"), [make("classes"), make("parties", bots=1)]
    make(f"rooms/{codes[0]}/members")
    games = [make("friday/games", deal="1"), make("friday/tutorials")]
    return {"game_id": games, "table_id": [table], "code": codes, "key": [table, *codes]}


def test_no_request_is_a_fault_of_the_server(place, caplog, coach_is_warm):
    with closing(Database(place)) as database:
        services = Services(database, network=Network(list))
        operations = [
            found.ok()
            for found in schemathesis.openapi.from_dict(create_app(services).openapi()).get_all_operations()
        ]
        assert len(operations) > 50
        with serving(services) as address, httpx.Client(base_url=address, trust_env=False) as client:
            client.get("/", params={"host": services.profiles.issue_token(services.profiles.host)})
            for operation in operations:
                try_out(operation, address, dict(client.cookies), real_names(client))
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


def try_out(operation, address, cookies, names):
    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(
        st.one_of(*(operation.as_strategy(mode) for mode in GenerationMode)),
        st.randoms(use_true_random=False),
    )
    def ask(case, chance):
        for name in sorted(names.keys() & case.path_parameters.keys()):
            if chance.random() < 0.8:
                case.path_parameters[name] = chance.choice(names[name])
        answer = case.call(address, cookies=cookies, proxies={"http": ""}, timeout=120)
        assert answer.status_code < 500, case.as_curl_command()
        assert answer.status_code < 400 or len(answer.content) < 500 or not case.path.startswith("/_api/")

    ask()
