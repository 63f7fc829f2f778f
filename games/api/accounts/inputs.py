"""What the requests on accounts may hold."""

from games.api.fields import OPTIONAL, Day, Flag, Input, Text
from games.models.accounts.people import MAX_USERNAME_LENGTH

NAME = "1 to 40 characters once trimmed, with no control characters."


class Guest(Input):
    name = Text(help_text=NAME)


class Login(Input):
    username = Text(MAX_USERNAME_LENGTH)
    password = Text()


class Register(Login):
    name = Text(**OPTIONAL, help_text=NAME)


class Password(Input):
    current = Text()
    new = Text()


class Me(Input):
    name = Text(required=False, help_text=NAME)
    birth_date = Day(**OPTIONAL, help_text="Only used to find the youngest player.")
    listed = Flag(required=False, help_text="Be on the leaderboard, and let any player see this profile.")
