from django.urls import path

from games.api.clubs import joining, leagues, meetings, members, online_games, sheets

_MEETING = "leagues/<id:id>/meetings/<str:date>/"
_SHEET = "leagues/<id:id>/sheets/<str:date>/<int:game>/<int:table>/"

urlpatterns = [
    path("pads/<str:code>/", sheets.Pad.as_view()),
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<id:id>/", leagues.OneLeague.as_view()),
    path("leagues/<id:id>/standings/", leagues.Standings.as_view()),
    path("leagues/<id:id>/teams/", leagues.Teams.as_view()),
    path("leagues/<id:id>/sheets/", leagues.Sheets.as_view()),
    path("leagues/<id:id>/online-games/", online_games.OnlineGames.as_view()),
    path("leagues/<id:id>/online-games/<id:game>/approve/", online_games.Approve.as_view()),
    path("leagues/<id:id>/online-games/<id:game>/void/", online_games.Void.as_view()),
    path("leagues/<id:id>/entries/", members.Entries.as_view()),
    path("leagues/<id:id>/entries/<id:member>/", members.OneEntry.as_view()),
    path("leagues/<id:id>/meetings/", meetings.Meetings.as_view()),
    path(_MEETING, meetings.OneMeeting.as_view()),
    path(f"{_MEETING}draw/", meetings.Draw.as_view()),
    path(f"{_MEETING}arrivals/", meetings.Arrivals.as_view()),
    path(f"{_MEETING}departures/", meetings.Departures.as_view()),
    path(f"{_MEETING}stages/", meetings.Stages.as_view()),
    path(f"{_MEETING}online/", meetings.Online.as_view()),
    path(_SHEET, sheets.Sheet.as_view()),
    path(f"{_SHEET}void/", sheets.Void.as_view()),
    path(f"{_SHEET}approve/", sheets.Approve.as_view()),
    path("clubs/", members.Clubs.as_view()),
    path("clubs/<id:id>/members/", members.Members.as_view()),
    path("clubs/<id:id>/members/<id:member>/", members.OneMember.as_view()),
    path("clubs/<id:id>/leagues/", leagues.NewLeagues.as_view()),
    path("clubs/<id:id>/join-link/", joining.Link.as_view()),
    path("clubs/<id:id>/requests/", joining.Requests.as_view()),
    path("clubs/<id:id>/requests/<id:asked>/approve/", joining.Approve.as_view()),
    path("clubs/<id:id>/requests/<id:asked>/decline/", joining.Decline.as_view()),
    path("join/preview/", joining.Preview.as_view()),
    path("me/join/", joining.Ask.as_view()),
    path("me/claim/", leagues.Claims.as_view()),
]
