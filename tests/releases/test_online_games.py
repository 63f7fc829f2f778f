"""Leagues stored before they had `online_games`, and their online sheets."""

from games.models import League, ScoreSheet, SheetLine


def test_stored_leagues_take_their_kinds_default_and_their_online_games_count_as_before(old_data, release):
    defaults = {("season", "approve"), ("tournament", "off")}
    stored = set(League.objects.values_list("kind", "online_games"))
    assert stored == (defaults - {("tournament", "off")} if release.name == "1.0.0" else defaults)
    assert set(ScoreSheet.objects.exclude(online_id=None).values_list("status", flat=True)) == {"filled"}
    assert not SheetLine.objects.filter(forfeit=True).exists()
