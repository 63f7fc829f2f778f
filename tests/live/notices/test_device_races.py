from functools import partial

from tests.support.api import at_once, guest


def test_a_push_token_sent_by_two_at_once_is_kept_by_one_and_a_swap_goes_through(server):
    people = [guest(server=server) for _person in range(2)]

    def send_together(*push_tokens):
        bodies = [{"platform": "ios", "push_token": people[0].id + each} for each in push_tokens]
        calls = [
            partial(who.send, "PUT", "me/device/", body) for who, body in zip(people, bodies, strict=True)
        ]
        assert all(answer.is_success for answer in at_once(calls))
        return sum(len(who.get("me/export/")["devices"]) for who in people)

    for _try in range(5):
        assert [send_together(*pair) for pair in ("aa", "bc", "cb")] == [1, 2, 2]
