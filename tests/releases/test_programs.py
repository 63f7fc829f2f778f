"""A program written against a release keeps working."""

from collections import Counter

import yaml

from games.api.problems import CODES_BY_STATUS, status_of
from games.errors import Refusal
from tests.releases import losses, offer
from tests.support.api import Caller

# Where a release's description was wrong about the release itself.
CORRECTIONS = {
    "DELETE /api/v1/games/{id}/seats/{seat}/ 204 is gone",  # it answered 200
    "GET /api/v1/games/{id}/replay/ 200 application/json rounds bets changed its type",  # it held nulls
}


def test_no_operation_field_or_value_is_gone_and_none_became_required(release):
    old = yaml.load((release / "openapi.yaml").read_bytes(), yaml.SafeLoader)
    assert set(losses.InSchema(old, Caller().get("schema/"))) - CORRECTIONS == set()


def test_no_route_is_gone(offered):
    assert set(offered["routes"]) - set(offer.routes()) == set()


def test_each_error_code_is_still_given_with_its_status(offered):
    uses = Counter(offer.strings(offer.source_nodes()))
    uses -= Counter(code for codes in CODES_BY_STATUS.values() for code in codes)
    assert set(offered["error_codes"]) - uses.keys() == set()
    statuses = offered["error_statuses"]
    assert {code: status_of(Refusal(code, "")) for code in statuses} == statuses


def test_each_command_line_is_still_taken(offered):
    assert list(losses.in_commands(offered["commands"], offer.commands())) == []


def test_no_setting_is_gone(offered):
    assert set(offered["settings"]) - offer.settings() == set()
