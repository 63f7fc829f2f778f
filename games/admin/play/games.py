"""Online games, read-only. A game is shown as a watcher sees it, so no hidden card can reach a page."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin.clubs.grid import span_text
from games.admin.clubs.history import PaperLine
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest, superuser_only
from games.models import Club, Game, Member, Player, ScoreSheet
from games.queries.common.json_values import Json
from games.queries.play.snapshots import load_snapshot
from games.queries.play.visibility import view_of
from games.rules.bets import ROW_LENGTH, ROWS, TOP, Bet, Edge
from games.services.play.endings import abandon_game


class PlayerForm(forms.Form):
    player = forms.ModelChoiceField(Player.objects.all(), required=False)


@superuser_only
def all_games(request: AdminRequest) -> HttpResponse:
    """Every online game, or those of the query's `player`."""
    asked = PlayerForm(request.GET)
    if not asked.is_valid():
        raise Http404
    player = asked.cleaned_data["player"]
    return _list(request, Game.objects.filter(Q(seats__player=player) if player else Q()), "games", player)


def club_games(request: AdminRequest, club: Club) -> HttpResponse:
    return _list(request, Game.objects.filter(league__club=club), "club")


def game_page(request: AdminRequest, game: Game) -> HttpResponse:
    view = view_of(load_snapshot(game.pk), None)
    seats = [
        seat | {"name": name} for seat, name in zip(view["seats"], _names_by_seat([game])[game], strict=False)
    ]
    trick = view["round"] and view["round"]["trick"]
    context = {
        "tab": "club" if game.league else "games",
        "title": str(game.sheet) if game.sheet else _("Online game %(id)s") % {"id": game},
        "game": {"pk": game.pk, "status": game.get_status_display(), "created_at": game.created_at},
        "league": game.league,
        "sheet": _sheets_of([game]).get(game),
        "meeting": game.sheet and game.sheet.league.meetings.filter(date=game.sheet.date).first(),
        "can_end": game.status in Game.UNFINISHED,
        "version": view["version"],
        "round": view["round"],
        "seats": seats,
        "to_move": view["turn"] and seats[view["turn"]["seat"]],
        "trick": [(seats[play["seat"]], play["card"]) for play in trick["plays"]] if trick else [],
        "board": _board(seats),
        "paper": {"lines": [_line(seat, view) for seat in seats]},
    }
    return render(request, "play/game.html", context)


@require_POST
def end_game(request: AdminRequest, game: Game) -> HttpResponse:
    abandon_game(game_id=game.pk)
    messages.success(request, _("The game is ended."))
    return redirect("admin:game", game.pk)


def _list(
    request: AdminRequest, games: QuerySet[Game], tab: str, player: Player | None = None
) -> HttpResponse:
    games = games.only("id", "status", "created_at", "league", "sheet").prefetch_related(
        "seats__player", "league"
    )
    page = newest_first(request, games, "created_at")
    context = {"tab": tab, "player": player, "page": page, "games": _names_by_seat(page.rows).items()}
    return render(request, "play/games.html", context)


def _sheets_of(games: list[Game]) -> dict[Game, ScoreSheet]:
    ids = [game.pk for game in games if game.league_id]
    drawn = [game.sheet_id for game in games if game.sheet_id]
    sheets = ScoreSheet.objects.filter(Q(online_id__in=ids) | Q(pk__in=drawn)).prefetch_related(
        "lines__member"
    )
    found = {(sheet.game_id, sheet.league_id): sheet for sheet in sheets}
    return {
        game: sheet for game in games if game.league_id and (sheet := found.get((game.pk, game.league_id)))
    }


def _names_by_seat(games: list[Game]) -> dict[Game, list[str]]:
    """Each game's names. A league's game shows the club's names, so that anonymising reaches it too."""
    sheets = _sheets_of(games)
    members = Member.objects.filter(player__seats__game__in=[game for game in games if game.league_id])
    in_club: dict[tuple[UUID, UUID | None], str] = {
        (member.club_id, member.player_id): str(member) for member in members
    }

    def names(game: Game) -> list[str]:
        if sheet := sheets.get(game):
            return [str(line.member) for line in sheet.lines.all()]
        if game.league:
            unlinked = _("No longer linked to the club")
            return [in_club.get((game.league.club_id, seat.player_id), unlinked) for seat in game.seats.all()]
        return [seat.player.name if seat.player else _("Bot") for seat in game.seats.all()]

    return {game: names(game) for game in games}


def _line(seat: Json, view: Json) -> PaperLine:
    number, rounds = seat["seat"], []
    for score in view["scores"]:
        bet = score["bets"][number]
        rounds.append((score["hearts"][number], span_text((bet["low"], bet["high"])), score["goats"][number]))
    return PaperLine(seat["name"], rounds, seat["hearts"], view["result"] and view["result"]["ranks"][number])


def _board(seats: list[Json]) -> list[Json]:
    """From the top down: each row's squares with their goats, and the tile on either side."""
    tiles = [
        (Bet(Edge(bet["edge"]), bet["low"], bet["high"]), seat) for seat in seats if (bet := seat["bet"])
    ]
    rows = [range(row * ROW_LENGTH + 1, (row + 1) * ROW_LENGTH + 1) for row in reversed(range(ROWS))]
    board = []
    for squares in (range(TOP, TOP + 1), *rows, range(1)):
        covering = {bet.edge is Edge.RIGHT: seat for bet, seat in tiles if bet.covers(squares[0])}
        goats = [
            (
                f"{square}+" if square == TOP else square,
                [seat for seat in seats if min(seat["goats"], TOP) == square],
            )
            for square in squares
        ]
        board.append({"left": covering.get(False), "right": covering.get(True), "squares": goats})
    return board
