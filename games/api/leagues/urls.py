from django.urls import path

from games.api.leagues import views

urlpatterns = [
    path("leagues/", views.Leagues.as_view()),
    path("leagues/<id:id>/", views.OneLeague.as_view()),
    path("leagues/<id:id>/standings/", views.Standings.as_view()),
    path("leagues/<id:id>/sheets/", views.Sheets.as_view()),
    path("me/stats/", views.Stats.as_view()),
    path("me/claim/", views.Claims.as_view()),
]
