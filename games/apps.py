from django.apps import AppConfig
from django.core.signals import request_finished, request_started


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Kill Bique"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Imported here, since these modules need the models loaded.
        from games.queries.common.wifi import note_way_in
        from games.services.accounts.signals import player_erased, player_renamed
        from games.services.clubs.claims import leave_every_club
        from games.services.notices.deliveries import forget_notices
        from games.services.play.blocks import forget_blocks
        from games.services.play.complaints import forget_complaints
        from games.services.play.daily import forget_daily_tries
        from games.services.play.invitations import forget_invitations
        from games.services.play.own_games import leave_every_game, show_new_name
        from games.services.play.results import forget_rating

        request_started.connect(note_way_in)
        request_finished.connect(note_way_in)
        player_renamed.connect(show_new_name)
        # Games, then members: the order in which the end of a league game locks them.
        player_erased.connect(leave_every_game)
        player_erased.connect(leave_every_club)
        for forget in (
            forget_invitations,
            forget_blocks,
            forget_complaints,
            forget_daily_tries,
            forget_rating,
        ):
            player_erased.connect(forget)
        player_erased.connect(forget_notices)
