from django.urls import include, path

from games.web.public import club, room, views

_pages = [
    path("", views.standings, name="standings"),
    path("race/", views.race, name="race"),
    path("prizes/", views.prizes, name="prizes"),
    path("meetings/", views.meetings, name="meetings"),
    path("meetings/<str:day>/", views.meeting, name="meeting"),
    path("tables/", room.tables, name="tables"),
    path("tables/<str:day>/", room.tables, name="tables"),
    path("players/<uuid:member_id>/", views.player, name="player"),
]

urlpatterns = [
    path("leagues/<uuid:league_id>/", include((_pages, "public"))),
    path("clubs/<uuid:club_id>/", club.club_page, name="public_club"),
    path("clubs/<uuid:club_id>/standings/", club.current_standings, name="public_current_standings"),
]
