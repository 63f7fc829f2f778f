"""Games, wins and bets, online and on paper."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet

from games.competition.forfeits import places
from games.competition.scoring import to_show
from games.models import Bet, Game, Member, Play, Round, ScoreSheet, Seat
from games.models.play.moves import By
from games.queries.clubs.played_sheets import PLAYING_ORDER
from games.rules.bets import HEARTS_BY_ROWS, Edge
from games.rules.ranking import ranks
from games.rules.sheets import BETS_BY_SPAN, Span

WIDTHS = (*(f"{rows}_rows" for rows in HEARTS_BY_ROWS), Edge.BOTTOM.value, Edge.TOP.value)


class BetRecord(NamedTuple):
    width: str
    placed: int
    won: int

    @property
    def share(self) -> Decimal | None:
        return to_show(Fraction(self.won, self.placed)) if self.placed else None


class Stats(NamedTuple):
    games: int
    wins: int
    bets: list[BetRecord]


class Tally(NamedTuple):
    games: int
    wins: int


class Tallies(NamedTuple):
    against_bots: Tally
    while_away: Tally
    against_people: Tally  # the games in neither of the other tallies


class _Outcome(NamedTuple):
    won: bool
    bets: list[tuple[Span, int]]  # each with the hearts that it earned
    is_scoreless: bool  # nobody earned a heart
    against_bots: bool = False
    while_away: bool = False


def member_stats(member: Member) -> Stats:
    """The member's statistics, in their club's leagues alone."""
    return _stats(_on_sheets(ScoreSheet.objects.filter(lines__member=member), {member.pk}, set()))


def player_stats_and_tallies(player_id: UUID) -> tuple[Stats, Tallies]:
    """Over finished online games, and the sheets of every club in which the player is a member."""
    # A league ranks a scoreless game's players first together, but none of them would call it a win.
    games = [game._replace(won=game.won and not game.is_scoreless) for game in _played_anywhere(player_id)]
    return _stats(games), Tallies(
        _tally([game for game in games if game.against_bots]),
        _tally([game for game in games if game.while_away]),
        _tally([game for game in games if not (game.against_bots or game.while_away)]),
    )


def _played_anywhere(player_id: UUID) -> list[_Outcome]:
    online = dict(_played_online(player_id))
    members = set(Member.objects.filter(player=player_id).values_list("id", flat=True))
    sheets = ScoreSheet.objects.filter(lines__member__in=members)
    for game_id, won in _wins_after_forfeits(
        sheets.filter(Q(online_id__in=online) | Q(dealt_id__in=online)), members
    ):
        online[game_id] = online[game_id]._replace(won=won)
    return [*online.values(), *_on_sheets(sheets, members, set(online))]


def _wins_after_forfeits(sheets: QuerySet[ScoreSheet], members: set[UUID]) -> Iterator[tuple[UUID, bool]]:
    """By online game: a league's sheet that has a forfeit overrules the game's own result."""
    for sheet in sheets.filter(lines__forfeit=True).distinct().prefetch_related("lines"):
        if sheet.game_id:
            yield sheet.game_id, _has_won(sheet, _seat_of(sheet, members))


def _seat_of(sheet: ScoreSheet, members: set[UUID]) -> int:
    return next(line.seat for line in sheet.lines.all() if line.member_id in members)


def _has_won(sheet: ScoreSheet, seat: int) -> bool:
    hearts, forfeits = [line.hearts or 0 for line in sheet.lines.all()], sheet.forfeits
    return seat not in forfeits and places(hearts, forfeits)[seat] == 1


def filled_in_order(sheets: QuerySet[ScoreSheet]) -> QuerySet[ScoreSheet]:
    return sheets.filter(status=ScoreSheet.Status.FILLED).order_by(*PLAYING_ORDER).prefetch_related("lines")


def _on_sheets(sheets: QuerySet[ScoreSheet], members: set[UUID], counted: set[UUID]) -> Iterator[_Outcome]:
    """`counted` holds the online games met so far, each of which counts once."""
    for sheet in filled_in_order(sheets):
        scores = sheet.scores
        if scores is None or sheet.game_id in counted:
            continue
        if sheet.game_id:
            counted.add(sheet.game_id)
        seat = _seat_of(sheet, members)
        bets = (
            zip(scores.bets[seat], scores.hearts[seat], strict=True) if scores.bets and scores.hearts else ()
        )
        is_scoreless = not any(line.hearts for line in sheet.lines.all())
        yield _Outcome(_has_won(sheet, seat), [] if seat in sheet.forfeits else list(bets), is_scoreless)


def _played_online(player_id: UUID) -> Iterator[tuple[UUID, _Outcome]]:
    finished = Seat.objects.filter(player=player_id, game__status=Game.Status.FINISHED)
    seats = dict(finished.values_list("game", "number"))
    rounds = Round.objects.filter(game__in=finished.values("game"), hearts__isnull=False)
    own = Bet.objects.filter(round__game__seats__in=finished, round__game__seats__number=F("seat"))
    spans = {(row[0], row[1]): row[2:] for row in own.values_list("round", "seat", "low", "high")}
    with_bots = set(
        Seat.objects.filter(game__in=finished.values("game"), player=None).values_list("game", flat=True)
    )
    missed = _mostly_missed(finished) | set(finished.filter(away=True).values_list("game", flat=True))
    by_game: dict[UUID, list[tuple[int, list[int]]]] = {}
    for game_id, round_id, hearts in rounds.values_list("game", "id", "hearts"):
        by_game.setdefault(game_id, []).append((round_id, hearts or []))
    for game_id, seat in seats.items():
        scored = by_game[game_id]
        totals = [sum(column) for column in zip(*(hearts for _, hearts in scored), strict=True)]
        bets = [(spans[round_id, seat], hearts[seat]) for round_id, hearts in scored]
        won = ranks(totals)[seat] == 1
        yield game_id, _Outcome(won, bets, not any(totals), game_id in with_bots, game_id in missed)


def _mostly_missed(seats: QuerySet[Seat]) -> set[UUID]:
    """The games in which the server played more of that seat's cards than its player did."""
    own = Play.objects.filter(round__game__seats__in=seats, round__game__seats__number=F("seat"))
    counts = own.values_list("round__game").annotate(
        cards=Count("turn"), chosen=Count("turn", filter=Q(by=By.PLAYER))
    )
    return {game_id for game_id, cards, chosen in counts if chosen < cards - chosen}


def _width(span: Span) -> str:
    bet = BETS_BY_SPAN[span]
    return bet.edge.value if bet.rows is None else f"{bet.rows}_rows"


def _stats(games: Iterable[_Outcome]) -> Stats:
    outcomes = list(games)
    bets = [(_width(span), hearts) for outcome in outcomes for span, hearts in outcome.bets]
    placed = Counter(width for width, _ in bets)
    won = Counter(width for width, hearts in bets if hearts)
    records = [BetRecord(width, placed[width], won[width]) for width in WIDTHS]
    return Stats(*_tally(outcomes), records)


def _tally(games: list[_Outcome]) -> Tally:
    return Tally(len(games), sum(game.won for game in games))
