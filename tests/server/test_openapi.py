"""Schemathesis, on our own OpenAPI document: no 5xx, and every answer has the published shape."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support import decks
from tests.support.visitors import Visitor

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
EXAMPLES = 15  # for each route, of valid requests and again of invalid ones


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_generated_requests(serve, db, mode):
    server = serve([decks.knock()], db=db, engine=True)
    you = Visitor(server)
    schema = schemathesis.openapi.from_dict(you.get("/openapi.json"))
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) >= 15
    for operation in operations:
        you.start()
        you.play("take", "knock Kc", "deal")
        can_be_invalid = operation.body or operation.query or "{n}" in operation.path
        if can_be_invalid or mode is schemathesis.GenerationMode.POSITIVE:
            # A route that takes nothing has only one request, which is worth repeating once.
            examples = EXAMPLES if can_be_invalid or "{" in operation.path else 2
            fuzz(server, you, operation.as_strategy(generation_mode=mode), examples)
    assert server.log == ""


def fuzz(server, you, cases, examples):
    @given(cases, st.sets(st.sampled_from(["id", "n", "seq"])))
    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    def run(case, generated):
        # Random ids alone would never get past the 404.
        real = {"id": you.view["id"], "n": 1, "seq": you.view["seq"]}
        for part in (case.path_parameters, case.body):
            if isinstance(part, dict):
                part.update({key: real[key] for key in part.keys() & real.keys() - generated})
        response = case.call(base_url=server.url, cookies=dict(you.http.cookies))
        case.validate_response(response, checks=CHECKS)

    run()
