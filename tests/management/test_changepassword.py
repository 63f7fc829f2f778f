from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from games.models import Token, User
from games.services.accounts.credentials import register
from tests.support.clubs import PASSWORD

OLD = "the forgotten one"


@pytest.fixture(autouse=True)
def lea(db):
    register(username="lea", password=OLD, name=None, address="", caller=None, token="")


def change(username, *typed):
    with patch("games.management.commands.changepassword.getpass", side_effect=typed):
        call_command("changepassword", username)


def test_a_new_password_ends_the_accounts_tokens():
    change("LEA", PASSWORD, PASSWORD)
    assert (User.objects.get().check_password(PASSWORD), Token.objects.count()) == (True, 0)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (["noe"], "no account"),
        (["lea", PASSWORD, OLD], "differ"),
        (["lea", "a", "a"], "too short"),
        (["lea", EOFError], "No password"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(asked, cause):
    with pytest.raises(CommandError, match=cause):
        change(*asked)
    assert (User.objects.get().check_password(OLD), Token.objects.count()) == (True, 1)
