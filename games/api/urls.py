"""Routes under /api/v1/. `ApiConventions` adds a missing final slash before they are matched."""

from django.urls import include, path, register_converter

from games.api import reference
from games.api.accounts import players, stats
from games.api.base import IdConverter
from games.api.play import daily, history, lobby, moves, ratings, social, streams

register_converter(IdConverter, "id")

urlpatterns = [
    # The busiest come first, since routes are tried in order.
    path("games/<id:id>/plays/", moves.Plays.as_view()),
    path("games/<id:id>/bets/", moves.Bets.as_view()),
    path("games/join/", lobby.JoinByCode.as_view()),
    path("games/seek/", lobby.Seek.as_view()),
    path("games/<id:id>/", lobby.Game.as_view()),
    path("games/", lobby.Games.as_view()),
    path("games/<id:id>/join/", lobby.Join.as_view()),
    path("games/<id:id>/bots/", lobby.Bots.as_view()),
    path("games/<id:id>/seats/<int:seat>/", lobby.Seat.as_view()),
    path("games/<id:id>/start/", lobby.Start.as_view()),
    path("games/<id:id>/leave/", lobby.Leave.as_view()),
    path("games/<id:id>/hurry/", lobby.Hurry.as_view()),
    path("games/<id:id>/rematch/", lobby.Rematch.as_view()),
    path("games/<id:id>/invitations/", social.Invitations.as_view()),
    path("games/<id:id>/decline/", social.Decline.as_view()),
    path("games/<id:id>/events/", history.Events.as_view()),
    path("games/<id:id>/scoresheet/", history.Scoresheet.as_view()),
    path("games/<id:id>/replay/", history.Replay.as_view()),
    path("games/<id:id>/stream/", streams.Stream.as_view()),
    path("games/<id:id>/stream-ticket/", streams.StreamTicket.as_view()),
    path("lobby/", lobby.Around.as_view()),
    path("daily/", daily.Daily.as_view()),
    path("leaderboard/", ratings.Leaderboard.as_view()),
    path("players/<id:player>/", ratings.Profile.as_view()),
    path("me/ratings/", ratings.OwnRatings.as_view()),
    path("auth/guest/", players.Guest.as_view()),
    path("auth/register/", players.Register.as_view()),
    path("auth/login/", players.Login.as_view()),
    path("auth/logout/", players.Logout.as_view()),
    path("auth/password/", players.Password.as_view()),
    path("me/", players.Me.as_view()),
    path("me/export/", players.Export.as_view()),
    path("me/opponents/", social.Opponents.as_view()),
    path("me/blocks/", social.Blocks.as_view()),
    path("me/blocks/<id:player>/", social.Block.as_view()),
    path("complaints/", social.Complaints.as_view()),
    path("me/stats/", stats.OwnStats.as_view()),
    path("", include("games.api.accounts.urls")),
    path("", include("games.api.coach.urls")),
    path("", include("games.api.clubs.urls")),
    path("rules/", reference.Rules.as_view()),
    path("qr/", reference.Qr.as_view()),
    path("schema/", reference.Schema.as_view(), name="api-schema"),
    path("docs/", reference.Docs.as_view()),
]
