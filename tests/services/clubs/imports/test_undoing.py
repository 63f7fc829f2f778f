import hashlib
import json
from datetime import date
from decimal import Decimal

import pytest

from games.errors import Refusal
from games.models import Adjustment, AuditEntry, Meeting, Member, Player, ScoreSheet, SheetLine
from games.models.clubs.uploads import KnownSpelling
from games.rules.sheets import from_bets
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.leagues import close_league
from games.services.clubs.merging import merge_members
from games.services.clubs.sheets import void_sheet
from games.spreadsheets.answers import Answers
from tests.support.clubs import DAY, make_league, make_sheet
from tests.support.spreadsheets import HEADER, csv_of

pytestmark = pytest.mark.django_db
LATER = date(2026, 3, 19)


@pytest.fixture
def league():
    return make_league(names=["Ana", "Bob", "Cyd", "Dan"])[0]


@pytest.fixture
def members(league):
    return list(league.club.members.all())


def table(day=DAY, game=1, **hearts):
    return [[day, game, 1, name, total] for name, total in hearts.items()]


def load(league, rows, **options):
    import_results(league=league, data=csv_of([HEADER, *rows]), create=True, force=True, **options)
    return league.club.imports.first()


def stored():
    sheets = ScoreSheet.objects.values_list("pk", "status", "rounds", "is_corrected")
    lines = SheetLine.objects.order_by("sheet", "seat").values_list(
        "sheet", "member", "hearts", "round_hearts", "bets", "goats"
    )
    history = AuditEntry.objects.exclude(action="import_undone").values()
    others = (
        model.objects.order_by("pk").values()
        for model in (Member, Player, Meeting, Adjustment, KnownSpelling)
    )
    return [list(rows) for rows in (sheets, lines, history, *others)]


def test_an_undo_leaves_the_club_as_it_was_and_the_file_can_come_again(league, members):
    first = make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(
        league, members[:3], from_bets([[(0, 0)], [(1, 10)], [(61, None)]], [[0], [7], [3]]), replaces=first
    )
    make_sheet(league, members[1:], None, game=2)
    before = stored()
    rows = (
        table(Nana=2, Bob=2, Eve=2) + table(game=2, Bob=3, Cyd=4, Dan=5) + table(LATER, Ana=0, Eve=5, Fay=9)
    )
    record = load(league, rows, answers=Answers(names={"Nana": "Ana"}))
    assert (record.sheets, record.new_members) == (3, 2)
    for _twice in range(2):
        assert undo_import(record=record, actor=None) == 0
        assert stored() == before
    assert load(league, rows).sheets == 3


@pytest.mark.parametrize("change", ["corrected", "voided", "closed"])
def test_an_import_whose_sheet_has_changed_is_not_undone(league, members, change):
    record = load(league, table(Ana=2, Bob=2, Cyd=2) + table(game=2, Ana=3, Bob=3, Eve=9))
    sheet = league.sheets.first()
    if change == "corrected":
        make_sheet(league, members[:3], [2, 2, 3], replaces=sheet)
    elif change == "voided":
        void_sheet(sheet=sheet, actor=None)
    else:
        close_league(league=league, closed=True, actor=None)
    before = stored()
    with pytest.raises(Refusal, match="is closed" if change == "closed" else "5 March 2026, Game 1, table 1"):
        undo_import(record=record, actor=None)
    assert stored() == before


def test_imports_are_undone_latest_first(league):
    first, second = load(league, table(Ana=2, Bob=2, Cyd=2)), load(league, table(Ana=9, Bob=2, Cyd=2))
    with pytest.raises(Refusal):
        undo_import(record=first, actor=None)
    undo_import(record=second, actor=None)
    undo_import(record=first, actor=None)
    assert not league.sheets.exists()


def test_new_members_who_have_been_used_or_linked_stay(league, members):
    record = load(league, table(Eve=2, Fay=2, Gil=2, Hal=0))
    eve, fay, gil = league.club.members.all()[4:7]
    make_sheet(league, [*members[:2], eve], [0, 0, 0], game=2)
    add_adjustment(league=league, member=fay, points=Decimal(1), reason="Cake", actor=None)
    Member.objects.filter(pk=gil.pk).update(player=Player.objects.create(kind="guest", name="Gil"))
    assert undo_import(record=record, actor=None) == 3
    assert list(league.club.members.all()[4:]) == [eve, fay, gil]


def test_a_replaced_player_who_was_merged_comes_back_as_the_member_kept(league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    record = load(league, table(Bob=2, Cyd=2, Eve=2))
    merge_members(keep=members[3], duplicate=members[0], actor=None)
    undo_import(record=record, actor=None)
    assert [line.member.name for line in league.sheets.get().lines.all()] == ["Dan", "Bob", "Cyd"]


def test_a_list_of_members_is_undone_too(league):
    before = list(Member.objects.values())
    import_players(club=league.club, data=b"name,number,born\nAna,7,1990-04-25\nEve,8,\n", create=True)
    undo_import(record=league.club.imports.get(), actor=None)
    assert list(Member.objects.values()) == before


def test_an_import_that_changes_nothing_leaves_nothing_to_undo(league):
    assert load(league, table(Ana=2, Bob=2, Cyd=2)) == load(league, table(Ana=2, Bob=2, Cyd=2))


def test_an_import_is_undone_by_the_digests_that_earlier_releases_stored(league):
    record = load(league, table(Ana=9, Bob=5, Cyd=0))
    lines = SheetLine.objects.values_list(
        *("sheet", "sheet__date", "sheet__game", "sheet__table", "sheet__status"),
        *("member", "hearts", "round_hearts", "bets", "goats"),
    )
    as_released = hashlib.sha256(json.dumps(list(lines), default=str).encode()).hexdigest()[:16]
    assert list(record.changes["sheets"].values()) == [as_released]
    undo_import(record=record, actor=None)
    assert not league.sheets.exists()
