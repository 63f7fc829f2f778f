"""Plays through the package that openapi-python-client generates, and prints what it saw."""

import json
import sys
import time
from typing import TypeVar

from killbique_client import AuthenticatedClient, Client, models
from killbique_client.api.auth import create_guest
from killbique_client.api.games import (
    create_game,
    get_game,
    list_events,
    place_bet,
    play_card,
    remove_seat,
    start_game,
)

Answer = TypeVar("Answer")


def answered(answer: Answer | models.Problem | None) -> Answer:
    assert answer is not None
    assert not isinstance(answer, models.Problem), answer
    return answer


def events_of(game: str, client: AuthenticatedClient) -> list[str]:
    described, after = [], 0
    while events := answered(list_events.sync(game, client=client, after=after)).results:
        for event in events:
            match event:
                case models.CardPlayedEvent():
                    described.append(f"card {event.card}")
                case models.SeatFreedEvent():
                    described.append(f"freed {event.seat}")
                case models.GameFinishedEvent():
                    described.append(f"hearts {' '.join(map(str, event.hearts))}")
                case models.OtherEvent():
                    described.append(event.type_)
                case _:
                    described.append(event.type_.value)
        after = events[-1].seq
    return described


def play(view: models.View, client: AuthenticatedClient) -> models.View:
    while view.turn and view.you:
        you, turn = view.you, view.turn.number
        if you.legal_bets:
            first = you.legal_bets[0]
            bet = models.NewBetRequest(low=first.low, high=first.high, turn=turn)
            view = answered(place_bet.sync(view.id, client=client, body=bet))
        elif you.legal_cards:
            card = models.NewPlayRequest(card=you.legal_cards[0], turn=turn)
            view = answered(play_card.sync(view.id, client=client, body=card))
        else:
            time.sleep(0.02)
            view = answered(get_game.sync(view.id, client=client))
    return view


def main(url: str, game_with_unknown_event: str) -> None:
    session = answered(create_guest.sync(client=Client(url), body=models.GuestRequest(name="Léa")))
    client = AuthenticatedClient(url, token=session.token, raise_on_unexpected_status=True)
    table = models.NewGameRequest(size=4, bots=[models.NewGameRequestBotsItem.EASY] * 3, bot_pause_ms=0)
    game = answered(create_game.sync(client=client, body=table)).id
    seats = answered(remove_seat.sync(game, 3, client=client)).seats
    refusal = play_card.sync(game, client=client, body=models.NewPlayRequest(card=1))
    assert isinstance(refusal, models.Problem)
    view = play(answered(start_game.sync(game, client=client, body=models.StartRequest())), client)
    seen = {
        "game": game,
        "seats_left": len(seats),
        "refusal": refusal.code,
        "hearts": view.result and view.result.hearts,
        "events": events_of(game, client),
        "other_events": events_of(game_with_unknown_event, client),
    }
    print(json.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
