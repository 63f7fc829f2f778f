"""Every address under /admin/. The site puts each of FOR_STAFF behind the login and `scope.scoped`."""

from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from games.admin.accounts import backups, directory, phones, privacy, server, sign_in
from games.admin.clubs import (
    active_members,
    entries,
    history,
    home,
    keys,
    leagues,
    members,
    new_members,
    prizes,
    public_names,
    settings,
    sheets,
)
from games.admin.meetings import dates
from games.admin.meetings import urls as meeting_urls
from games.admin.notices.health import notices
from games.admin.play import complaints, deck, games
from games.admin.spreadsheets import urls as spreadsheet_urls

FOR_ANYONE = [
    path("login/", sign_in.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("language/", set_language, name="language"),
    path("link/<slug:secret>/", sign_in.follow_link, name="link"),
]

FOR_STAFF = [
    path("", home.index, name="index"),
    path("password/", sign_in.change_password, name="password_change"),
    path("players/", directory.players, name="players"),
    path("players/<uuid:player_id>/reset-name/", complaints.reset, name="player_reset_name"),
    path("players/<uuid:player_id>/bar/", complaints.bar, name="player_bar"),
    path("players/<uuid:player_id>/unbar/", complaints.unbar, name="player_unbar"),
    path("complaints/", complaints.complaints, name="complaints"),
    path("complaints/<uuid:complaint_id>/close/", complaints.close, name="complaint_close"),
    path("complaints/<uuid:complaint_id>/reopen/", complaints.reopen, name="complaint_reopen"),
    path("accounts/", directory.accounts, name="accounts"),
    path("accounts/<int:account_id>/reset/", directory.reset_link, name="account_reset"),
    path("notices/", notices, name="notices"),
    path("deck/", deck.deck, name="deck"),
    path("games/", games.all_games, name="games"),
    path("games/<uuid:game>/", games.game_page, name="game"),
    path("games/<uuid:game>/end/", games.end_game, name="game_end"),
    path("server/", server.server_page, name="server"),
    path("server/wifi/open/", server.switch_wifi, {"is_open": True}, "wifi_open"),
    path("server/wifi/close/", server.switch_wifi, {"is_open": False}, "wifi_close"),
    path("server/privacy/", privacy.operator, name="operator"),
    path("server/backup/", backups.download_backup, name="backup"),
    path("server/phones/<int:account_id>/", phones.phone_code, name="phone_code"),
    path("clubs/new/", settings.new_club, name="club_new"),
    path("clubs/<uuid:club>/", home.club_home, name="club"),
    path("clubs/<uuid:club>/settings/", settings.club_settings, name="club_settings"),
    path("clubs/<uuid:club>/invite/", settings.invite, name="club_invite"),
    path("clubs/<uuid:club>/invite/withdraw/", settings.withdraw_invitations, name="club_withdraw"),
    path(
        "clubs/<uuid:club>/organisers/<int:account_id>/remove/",
        settings.remove_organiser,
        name="club_dismiss",
    ),
    path("clubs/<uuid:club>/history/", history.club_history, name="club_history"),
    path("clubs/<uuid:club>/games/", games.club_games, name="club_games"),
    path("clubs/<uuid:club>/members/", members.members, name="members"),
    path("clubs/<uuid:club>/download/", settings.download, name="club_download"),
    path("clubs/<uuid:club>/winners/", prizes.winners, name="winners"),
    path("clubs/<uuid:club>/keys/", keys.make, name="key_new"),
    path("clubs/<uuid:club>/keys/<uuid:key_id>/revoke/", keys.revoke, name="key_revoke"),
    path("clubs/<uuid:club>/members/active/", active_members.active_members, name="members_active"),
    path("clubs/<uuid:club>/members/add/", new_members.add_members, name="members_add"),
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
    path("leagues/<uuid:league>/names/", public_names.public_names, name="public_names"),
    path("leagues/<uuid:league>/prizes/", prizes.prizes, name="prizes"),
    path("leagues/<uuid:league>/entries/", entries.entries, name="entries"),
    path("leagues/<uuid:league>/entries/<uuid:member>/", entries.entry_page, name="entry"),
    path("leagues/<uuid:league>/publish/", leagues.publish, {"published": True}, "league_publish"),
    path("leagues/<uuid:league>/unpublish/", leagues.publish, {"published": False}, "league_unpublish"),
    path("leagues/<uuid:league>/close/", leagues.close, {"closed": True}, "league_close"),
    path("leagues/<uuid:league>/reopen/", leagues.close, {"closed": False}, "league_reopen"),
    path("leagues/<uuid:league>/delete/", leagues.delete, name="league_delete"),
    path("leagues/<uuid:league>/adjustments/", leagues.adjustments, name="adjustments"),
    path("adjustments/<uuid:adjustment>/void/", leagues.void, name="adjustment_void"),
    path("adjustments/<uuid:adjustment>/restore/", leagues.restore, name="adjustment_restore"),
    path("leagues/<uuid:league>/meetings/", dates.meetings, name="meetings"),
    path("leagues/<uuid:league>/online/", dates.online_sheets, name="online_sheets"),
    path("meetings/<uuid:meeting>/", dates.meeting_page, name="meeting"),
    path("meetings/<uuid:meeting>/delete/", dates.delete, name="meeting_delete"),
    path("leagues/<uuid:league>/sheet/", sheets.enter, name="sheet_entry"),
    path("sheets/<uuid:sheet>/", sheets.sheet_page, name="sheet"),
    path("sheets/<uuid:sheet>/void/", sheets.void, name="sheet_void"),
    path("sheets/<uuid:sheet>/restore/", sheets.restore, name="sheet_restore"),
    *spreadsheet_urls.urlpatterns,
    *meeting_urls.urlpatterns,
]
