from django.urls import path

from games.api.clubs import leagues

urlpatterns = [
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<id:id>/", leagues.OneLeague.as_view()),
    path("leagues/<id:id>/standings/", leagues.Standings.as_view()),
    path("leagues/<id:id>/sheets/", leagues.Sheets.as_view()),
    path("me/claim/", leagues.Claims.as_view()),
]
