"""Every address under /admin/. The site puts each of FOR_STAFF behind the login and `scope.scoped`."""

from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from games.admin import clubs, entrance, history, home, leagues, meetings, members, online, server, sheets
from games.admin.files import urls as files_urls
from games.admin.night import urls as night_urls

FOR_ANYONE = [
    path("login/", entrance.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("language/", set_language, name="language"),
    path("link/<slug:secret>/", entrance.follow_link, name="link"),
]

FOR_STAFF = [
    path("", home.index, name="index"),
    path("password/", entrance.change_password, name="password_change"),
    path("players/", server.players, name="players"),
    path("accounts/", server.accounts, name="accounts"),
    path("accounts/<int:account_id>/reset/", server.reset_link, name="account_reset"),
    path("deck/", server.deck, name="deck"),
    path("games/", online.all_games, name="games"),
    path("games/<uuid:game>/", online.game_page, name="game"),
    path("games/<uuid:game>/end/", online.end_game, name="game_end"),
    path("clubs/new/", clubs.new_club, name="club_new"),
    path("clubs/<uuid:club>/", home.club_home, name="club"),
    path("clubs/<uuid:club>/settings/", clubs.club_settings, name="club_settings"),
    path("clubs/<uuid:club>/invite/", clubs.invite, name="club_invite"),
    path("clubs/<uuid:club>/invite/withdraw/", clubs.withdraw_invitations, name="club_withdraw"),
    path(
        "clubs/<uuid:club>/organisers/<int:account_id>/remove/", clubs.remove_organiser, name="club_dismiss"
    ),
    path("clubs/<uuid:club>/history/", history.club_history, name="club_history"),
    path("clubs/<uuid:club>/games/", online.club_games, name="club_games"),
    path("clubs/<uuid:club>/members/", members.members, name="members"),
    path("clubs/<uuid:club>/members/add/", members.add_members, name="members_add"),
    path("members/<uuid:member>/", members.member_page, name="member"),
    path("members/<uuid:member>/merge/", members.merge, name="member_merge"),
    path("members/<uuid:member>/code/", members.claim_code, name="member_code"),
    path("members/<uuid:member>/unlink/", members.unlink, name="member_unlink"),
    path("members/<uuid:member>/anonymise/", members.anonymise, name="member_anonymise"),
    path("members/<uuid:member>/delete/", members.delete, name="member_delete"),
    path("clubs/<uuid:club>/leagues/new/", leagues.new_league, name="league_new"),
    path("leagues/<uuid:league>/", leagues.standings, name="league"),
    path("leagues/<uuid:league>/members/<uuid:member>/", leagues.points_of, name="league_member"),
    path("leagues/<uuid:league>/settings/", leagues.league_settings, name="league_settings"),
    path("leagues/<uuid:league>/publish/", leagues.publish, {"published": True}, "league_publish"),
    path("leagues/<uuid:league>/unpublish/", leagues.publish, {"published": False}, "league_unpublish"),
    path("leagues/<uuid:league>/close/", leagues.close, {"closed": True}, "league_close"),
    path("leagues/<uuid:league>/reopen/", leagues.close, {"closed": False}, "league_reopen"),
    path("leagues/<uuid:league>/delete/", leagues.delete, name="league_delete"),
    path("leagues/<uuid:league>/adjustments/", leagues.adjustments, name="adjustments"),
    path("adjustments/<uuid:adjustment>/void/", leagues.void, name="adjustment_void"),
    path("leagues/<uuid:league>/meetings/", meetings.meetings, name="meetings"),
    path("leagues/<uuid:league>/online/", meetings.online_sheets, name="online_sheets"),
    path("meetings/<uuid:meeting>/", meetings.meeting_page, name="meeting"),
    path("meetings/<uuid:meeting>/delete/", meetings.delete, name="meeting_delete"),
    path("leagues/<uuid:league>/sheet/", sheets.enter, name="sheet_entry"),
    path("sheets/<uuid:sheet>/", sheets.sheet_page, name="sheet"),
    path("sheets/<uuid:sheet>/void/", sheets.void, name="sheet_void"),
    path("sheets/<uuid:sheet>/restore/", sheets.restore, name="sheet_restore"),
    *files_urls.urlpatterns,
    *night_urls.urlpatterns,
]
