import io
import json
import zipfile

from games.models import AuditEntry
from games.models.clubs.audit import Agent
from games.queries.clubs.whole_club import club_archive
from games.services.clubs.keys import make_club_key
from games.services.clubs.links import remove_organiser
from tests.support.clubs import make_league, make_organiser, make_sheet


def test_the_history_in_the_zip_names_organisers_and_keys(db):
    league, members = make_league()
    club = league.club
    odile, marc = make_organiser(club), make_organiser(club, "marc")
    make_club_key(club=club, name="Laptop", actor=marc)
    make_sheet(league, members[:3], [9, 5, 0], actor=Agent(AuditEntry.Via.API, key=club.keys.get()))
    remove_organiser(club=club, account=marc, actor=odile)
    lines = zipfile.ZipFile(io.BytesIO(club_archive(club))).read("data/history.jsonl").splitlines()
    named = [(row["actor_name"], row["key_name"], row["removed_organiser"]) for row in map(json.loads, lines)]
    assert named == [("odile", None, "marc"), (None, "Laptop", None), ("marc", None, None)]
