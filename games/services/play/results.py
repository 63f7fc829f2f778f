"""What a game's end does to its players' ratings and to the daily deal. It is part of the last change."""

from django.db.models import F

from games.bots.daily import PLAYERS_SEAT
from games.competition.online_ratings import after_game, after_leaving, skill_of_bot, value_of
from games.competition.ratings import Skill
from games.models import DailyCount, DailyTry, Game, Player, Rating, Seat
from games.models.play.snapshot import GameSnapshot
from games.queries.common.forfeits import forfeits_in


def record_daily_result(game: GameSnapshot) -> None:
    if game.state and game.state.result:
        hearts = game.state.result.hearts[PLAYERS_SEAT]
        DailyTry.objects.filter(game=game.id).update(hearts=hearts)
        count, _is_new = DailyCount.objects.get_or_create(deal_id=game.daily, hearts=hearts)
        DailyCount.objects.filter(pk=count.pk).update(players=F("players") + 1)


def with_ratings_recorded(game: GameSnapshot) -> GameSnapshot:
    """Store the new ratings of a rated game that has ended, and give the game with each person's change."""
    # In one order, since two games that end together may share players.
    locked = Rating.objects.select_for_update().filter(player__in=game.player_ids).order_by("player")
    ratings = {rating.player_id: rating for rating in locked}
    by_seat = [ratings.get(sitter.player_id) if sitter.player_id else None for sitter in game.seats]
    table = [
        skill_of_bot(sitter.bot) if sitter.bot else rating.skill if rating else Skill()
        for sitter, rating in zip(game.seats, by_seat, strict=True)
    ]
    seats = list(game.seats)
    for seat, skill in _skills_after(game, table).items():
        if rating := by_seat[seat]:
            change = value_of(skill) - rating.value
            rating.mean, rating.variance, rating.value = skill.mean, skill.variance, value_of(skill)
            rating.games += 1
            if game.status == Game.Status.FINISHED:  # one that expires was last played a month ago
                rating.played_at = game.ended_at
            rating.save()
            Seat.objects.filter(game=game.id, number=seat).update(rating=rating.value, rating_change=change)
            seats[seat] = seats[seat]._replace(rating_change=change)
    return game._replace(seats=tuple(seats))


def _skills_after(game: GameSnapshot, table: list[Skill]) -> dict[int, Skill]:
    if game.state is None:
        return {}
    if result := game.state.result:
        return dict(enumerate(after_game(table, result.hearts, forfeits_in([game.id])[game.id])))
    # Falling silent counts as leaving, or a player who is losing would only have to close the app.
    return {seat: after_leaving(table, seat) for seat, sitter in game.people.items() if sitter.away}


def forget_rating(*, player: Player, **_signal: object) -> None:
    Rating.objects.filter(player=player).delete()
    player.seats.exclude(rating=None).update(rating=None, rating_change=None)
