from dataclasses import replace
from datetime import date
from uuid import uuid4

import pytest

from games.errors import Refusal
from games.models import AuditEntry, Member, ScoreSheet
from games.rules.sheets import Scores, from_bets
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.results import import_results, plan_results
from games.services.clubs.leagues import close_league, create_league
from games.services.clubs.merging import merge_members
from games.services.clubs.sheets import store_sheets, void_sheet
from tests.support.clubs import DAY, draft, make_league, make_sheet
from tests.support.spreadsheets import HEADER, csv_of, xlsx_of

pytestmark = pytest.mark.django_db
BY_ROUND = ["date", "player", "round 1", "round 2", "round 3", "round 4", "hearts"]
LATER = date(2026, 3, 19)


@pytest.fixture
def league():
    return make_league(names=["Ana", "Bob", "Cyd", "Dan"])[0]


@pytest.fixture
def members(league):
    return list(league.club.members.all())


def table(*, day=DAY, game=1, **hearts):
    return [[day, game, 1, name, total] for name, total in (hearts or {"Ana": 7, "Bob": 2, "Cyd": 4}).items()]


def load(league, rows, header=HEADER, *, create=False, **options):
    return import_results(league=league, data=csv_of([header, *rows]), create=create, **options)


def counted(league):
    sheets = league.sheets.filter(status=ScoreSheet.Status.FILLED)
    return [{line.member.name: line.hearts for line in sheet.lines.all()} for sheet in sheets]


def refused(league, *arguments, **options):
    """The errors and conflicts told, once it is seen that nothing was written."""
    before = (counted(league), Member.objects.count(), AuditEntry.objects.count())
    with pytest.raises(ImportRefused) as raised:
        load(league, *arguments, **options)
    assert (counted(league), Member.objects.count(), AuditEntry.objects.count()) == before
    return [str(note) for note in [*raised.value.plan.notes.errors, *raised.value.plan.conflicts]]


def correct(sheet, members, totals, **moved):
    changed = replace(draft(members, totals, replaces=sheet), **moved)
    store_sheets(league=sheet.league, drafts=[changed], actor=None)


def test_an_import_makes_sheets_meetings_members_and_their_history(league):
    plan = load(league, table() + table(day=LATER, Ana=0, Eve=5, Dan=9), create=True)
    assert counted(league) == [{"Ana": 7, "Bob": 2, "Cyd": 4}, {"Ana": 0, "Eve": 5, "Dan": 9}]
    assert [meeting.date for meeting in league.meetings.all()] == [LATER, DAY]
    assert [entry.via for entry in league.audit.all()] == ["import", "import"]
    assert [count for _label, count in plan.counts()] == [2, 0, 0, 0, 1]


def test_every_error_is_listed_with_its_row_and_column_and_nothing_is_written(league):
    rows = [
        *table(),
        *table(game=2, Ana=1, Bob="x7", Cyd=""),
        *table(game=3, Ana=16, Zed=2, ana=4),
        *table(game=4, Ana=2, Bob=2),
    ]
    assert [error.split(":")[0] for error in refused(league, rows)] == [
        *(f"row {row}, column E (hearts)" for row in (5, 6, 7, 8)),
        *(f"row {row}, column D (player)" for row in (9, 10)),
        "row 11",
    ]


def test_a_name_that_the_admin_would_refuse_is_refused_at_its_row(league):
    errors = refused(league, table(**{"Ana": 2, "B" * 81: 2, "Zo\ufffd": 2}), create=True)
    assert errors[0] == "row 3, column D (player): A name has 80 characters at most."
    assert "was lost when the file was saved" in errors[1]


def test_a_row_gets_the_same_warning_once(league):
    plan = load(league, [*table(), ["Rang", "Qui", "Combien"]])
    assert list(map(str, plan.notes.warnings)) == ["row 5: A row of remarks is passed over."]


@pytest.mark.parametrize("name", ["Dan", "Jean de la Tour du Pin", "Dan : 12", "*Dan"])
def test_a_last_player_with_no_hearts_is_not_taken_for_a_footnote(league, name):
    assert "hearts are missing" in refused(league, [*table(), [None, None, None, name]], create=True)[0]


def test_a_player_at_two_tables_in_one_game_gets_a_warning(league):
    rows = [*table(), *([DAY, 1, 2, name, 5] for name in ("Dan", "Ana", "Eve"))]
    (warning,) = load(league, rows, create=True).notes.warnings
    assert str(warning).startswith("row 6, column D (player): “Ana” is also at table 1 in this game")


def test_a_sentence_with_hearts_does_not_become_a_member_in_silence(league):
    plan = load(league, [*table(), [None, None, None, "Record : battu ce soir", 7]], create=True)
    assert "doesn't look like a name" in plan.notes.warnings[0].text


def test_a_preview_writes_nothing(league):
    plan = plan_results(league=league, data=csv_of([HEADER, *table(Ana=2, Bob=2, Eve=2)]), create=True)
    assert ([step.action for step in plan.steps], counted(league), Member.objects.count()) == (["add"], [], 4)


def test_importing_a_file_twice_changes_nothing(league):
    load(league, table(Ana=2, Bob=2, Eve=2), create=True)
    load(league, table(Eve=2, Bob=2, Ana=2), create=True)
    assert (league.sheets.get().version, AuditEntry.objects.count(), Member.objects.count()) == (1, 1, 5)


def test_a_files_sheet_replaces_the_stored_one_and_the_others_are_kept(league):
    load(league, table() + table(game=2, Ana=0, Bob=0, Cyd=0))
    plan = load(league, table(Ana=9, Bob=2, Cyd=4))
    assert counted(league) == [{"Ana": 9, "Bob": 2, "Cyd": 4}, {"Ana": 0, "Bob": 0, "Cyd": 0}]
    assert [count for _label, count in plan.counts()] == [0, 1, 0, 1, 0]


def test_a_drawn_sheet_is_filled(league, members):
    waiting = make_sheet(league, members[:3], None)
    load(league, table())
    assert (league.sheets.get().pk, len(counted(league))) == (waiting.pk, 1)


def test_agreeing_totals_keep_their_stored_rounds_and_bets(league, members):
    scores = from_bets([[(0, 0)], [(1, 10)], [(11, 30)]], [[0], [7], [3]])
    make_sheet(league, members[:3], scores)
    load(league, table(Cyd=0, Bob=4, Ana=5))
    load(league, [[DAY, "Ana", 5], [DAY, "Bob", 4], [DAY, "Cyd", 0]], BY_ROUND)
    assert league.sheets.get().scores == scores


def test_a_merged_members_old_name_matches_so_the_old_file_changes_nothing(league, members):
    load(league, table())
    merge_members(keep=members[3], duplicate=members[0], actor=None)
    assert not load(league, table(), create=True).writes


def test_a_closed_league_takes_no_file(league):
    close_league(league=league, closed=True, actor=None)
    with pytest.raises(Refusal, match="closed"):
        load(league, table())


def test_what_was_previewed_is_what_is_imported(league, members):
    previewed = plan_results(league=league, data=csv_of([HEADER, *table()]), create=False).fingerprint
    make_sheet(league, members[:3], [0, 0, 0])
    assert refused(league, table(), as_previewed=previewed, force=True) == []


def test_progress_only_goes_forward(league, monkeypatch):
    monkeypatch.setattr("games.services.clubs.imports.results._SHEETS_AT_ONCE", 500)
    shares = []
    load(league, [row for game in range(1, 602) for row in table(game=game)], progress=shares.append)
    assert len(shares) == 3
    assert 0 < shares[0] < shares[1] < shares[2] < 1


def test_totals_that_no_game_could_give_pass_only_if_they_are_stored_already(league, members):
    rows = table(Ana=15, Bob=15, Cyd=15)
    assert refused(league, rows)[0].startswith("row 2: ")
    make_sheet(league, members[:3], Scores((15, 15, 15)))
    assert [step.action for step in load(league, rows).steps] == ["same"]


def test_sheets_that_another_league_holds_get_a_warning(league):
    load(league, table() + table(game=2, Ana=0, Bob=0, Cyd=5))
    (warning,) = load(
        create_league(club=league.club, name="Next"), table() + table(day=LATER, Ana=0, Bob=0, Cyd=5)
    ).notes.warnings
    assert "“Saison 2026” already holds 1 of these sheets" in warning.text


class TestRounds:
    def rounds(self, *rows):
        return [[DAY, name, *row] for name, row in zip(["Ana", "Bob", "Cyd"], rows, strict=True)]

    def test_a_round_that_is_empty_for_the_whole_table_is_unplayed(self, league):
        load(league, self.rounds([2, "", 5, "-"], [0, "", 3, "-"], [4, "", 0, "-"]), BY_ROUND)
        assert league.sheets.get().scores.hearts == ((2, 5), (0, 3), (4, 0))

    def test_zeros_past_the_last_possible_round_are_passed_over_with_a_warning(self, league):
        plan = load(league, self.rounds([2, 0, 5, 0, 7], [0, 0, 3, 0, 3], [4, 0, 0, 0, 4]), BY_ROUND)
        assert (league.sheets.get().rounds, len(plan.notes.warnings)) == (3, 1)

    def test_a_misspelt_round_does_not_pass_in_silence_for_a_game_cut_short(self, league):
        plan = load(league, self.rounds([2, 0, 5], [0, 0, 3], [4, 0, 0]), [*BY_ROUND[:4], "ruond 3"])
        assert "No column gives round 3" in plan.notes.warnings[0].text

    def test_spare_rows_whose_formula_gives_zero_are_passed_over(self, league):
        rows = self.rounds([2, "", "", "", 2], [0, "", "", "", 0], [4, "", "", "", 4])
        load(league, [*rows, [None] * 6 + [0]], BY_ROUND)
        assert counted(league) == [{"Ana": 2, "Bob": 0, "Cyd": 4}]

    @pytest.mark.parametrize(
        ("bob", "error"),
        [
            ([5, "", 3, "", 8], "column D (round 2): The hearts are missing"),
            ([0, 1, 3, "", 4], "column D (round 2): A round pays"),
            ([0, 0, 3, "", 5], "column G (hearts): The rounds add up to 3, but the total is 5"),
            ([0, 0, 3, "", ""], "column G (hearts): The hearts are missing"),
        ],
    )
    def test_a_fault_is_told_at_its_cell(self, league, bob, error):
        (told,) = refused(league, self.rounds([2, 0, 5, "", 7], bob, [4, 0, 0, "", 4]), BY_ROUND)
        assert told.startswith(f"row 3, {error}")


class TestACorrectionIsNeverUndoneUnasked:
    def test_overwriting_one_takes_a_confirmation(self, league, members):
        load(league, table())
        correct(league.sheets.get(), members[:3], [9, 2, 4])
        assert "corrected in the admin" in refused(league, table())[0]
        load(league, table(), force=True)
        assert counted(league) == [{"Ana": 7, "Bob": 2, "Cyd": 4}]

    def test_a_file_that_agrees_with_one_leaves_it_protected(self, league, members):
        load(league, table())
        correct(league.sheets.get(), members[:3], [9, 2, 4])
        load(league, table(Ana=9, Bob=2, Cyd=4))
        assert refused(league, table())

    @pytest.mark.parametrize("scores", [[7, 2, 4], None], ids=["filled", "drawn"])
    def test_replacing_a_sheet_of_other_players_takes_a_confirmation(self, league, members, scores):
        make_sheet(league, members[1:], scores)
        assert "other players: Bob, Cyd, Dan" in refused(league, table())[0]

    def test_a_voided_sheet_stays_void_even_when_forced(self, league):
        load(league, table())
        void_sheet(sheet=league.sheets.get(), actor=None)
        load(league, table(), force=True)
        load(league, table(Ana=9, Bob=2, Cyd=4), force=True)
        assert counted(league) == []

    def test_a_voided_sheet_does_not_come_back_over_the_one_that_took_its_table(self, league, members):
        load(league, table())
        void_sheet(sheet=league.sheets.get(), actor=None)
        make_sheet(league, members[:3], [0, 0, 5])
        load(league, table())
        assert counted(league) == [{"Ana": 0, "Bob": 0, "Cyd": 5}]

    @pytest.mark.parametrize("rows", [table(day=LATER), table(Ana=7, Bob=2, Dan=4)], ids=["date", "name"])
    def test_a_voided_sheet_with_one_thing_changed_takes_a_confirmation(self, league, rows):
        load(league, table())
        void_sheet(sheet=league.sheets.get(), actor=None)
        assert "was voided" in refused(league, rows)[0]

    def test_a_voided_sheet_frees_its_table_for_another_game(self, league):
        load(league, table())
        void_sheet(sheet=league.sheets.get(), actor=None)
        load(league, table(Bob=0, Cyd=0, Dan=5))
        assert counted(league) == [{"Bob": 0, "Cyd": 0, "Dan": 5}]

    def test_a_stored_online_sheet_is_untouched(self, league, members):
        game_id = make_sheet(league, members[:3], [0, 0, 5], online_id=uuid4()).online_id
        plan = load(league, [[*row, game_id] for row in table()], [*HEADER, "online"], force=True)
        assert counted(league) == [{"Ana": 0, "Bob": 0, "Cyd": 5}]
        assert "a file can't change it" in plan.notes.warnings[0].text


class TestAGameNeverCountsTwiceUnasked:
    def test_a_corrected_date_takes_a_confirmation(self, league):
        load(league, table())
        assert (
            "same players and hearts: 5 March 2026, game 1, table 1" in refused(league, table(day=LATER))[0]
        )
        load(league, table(day=LATER), force=True)
        assert len(counted(league)) == 2

    def test_games_renumbered_after_one_is_removed_take_a_confirmation(self, league):
        load(league, table() + table(game=2, Ana=0, Bob=0, Cyd=5))
        assert "count twice" in refused(league, table(Ana=0, Bob=0, Cyd=5))[0]

    def test_a_sheet_moved_and_corrected_in_the_admin_is_still_recognised(self, league, members):
        load(league, table())
        correct(league.sheets.get(), members[:3], [9, 3, 0], date=LATER)
        assert "moved in the admin, to 19 March 2026" in refused(league, table())[0]

    @pytest.mark.parametrize(
        "hearts",
        [
            {"Ana": 9, "Bob": 2, "Cyd": 4},
            {"Dan": 7, "Bob": 2, "Cyd": 4},
            {"Ana": 2, "Bob": 7, "Cyd": 4},
            {"Ana": 7, "Bob": 2, "Cyd": 4, "Dan": 0},
        ],
        ids=["total", "name", "swap", "forgotten player"],
    )
    def test_a_corrected_date_with_a_corrected_line_takes_a_confirmation(self, league, hearts):
        load(league, table())
        assert "much like this one: 5 March 2026" in refused(league, table(day=LATER, **hearts))[0]

    def test_a_likeness_to_an_earlier_meeting_of_one_game_is_only_a_warning(self, league):
        load(league, table())
        load(league, table(day="2026-03-06", Ana=0, Bob=10, Cyd=12))
        plan = load(league, table(day=LATER, Ana=9, Bob=2, Cyd=4))
        assert "much like this one: 5 March 2026" in plan.notes.warnings[0].text

    def test_the_same_players_in_the_same_game_at_another_table_take_a_confirmation(self, league):
        load(league, table())
        rows = [[DAY, 1, 2, name, 5] for name in ("Ana", "Bob", "Cyd")]
        assert "much like this one" in refused(league, rows)[0]

    def test_a_redated_meeting_is_left_out_whole_though_one_total_was_corrected(self, league):
        load(league, table() + table(game=2, Ana=0, Bob=0, Cyd=5))
        load(league, table(day=LATER) + table(day=LATER, game=2, Ana=0, Bob=3, Cyd=5), skip=True)
        assert len(counted(league)) == 2

    def test_one_sheet_moved_and_corrected_in_the_seasons_file_takes_a_confirmation(self, league):
        others = table(game=2, Ana=0, Bob=0, Cyd=5) + table(game=3, Ana=3, Bob=8, Cyd=9)
        load(league, table() + others[:3])
        load(league, others[3:])
        (told,) = refused(league, table(day=LATER, Ana=9, Bob=2, Cyd=4) + others[:3])
        assert "much like this one" in told

    def test_friends_who_score_alike_on_a_new_meeting_only_get_a_warning(self, league):
        load(league, table() + table(game=2, Ana=0, Bob=0, Cyd=5))
        plan = load(league, table(day=LATER, Ana=9, Bob=2, Cyd=4))
        assert "much like this one" in plan.notes.warnings[0].text
        assert len(counted(league)) == 3

    def test_a_growing_file_that_keeps_the_lookalike_needs_no_word(self, league):
        load(league, table())
        assert load(league, table() + table(day=LATER, Ana=9, Bob=2, Cyd=4)).notes.warnings == []

    def test_a_copied_tab_counts_once(self, league):
        import_results(league=league, data=xlsx_of(A=[HEADER, *table()], B=[HEADER, *table()]), create=False)
        assert len(counted(league)) == 1

    def test_two_tabs_that_disagree_are_an_error(self, league):
        data = xlsx_of(A=[HEADER, *table()], B=[HEADER, *table(Ana=0, Bob=0, Dan=5)])
        (error,) = plan_results(league=league, data=data, create=False).notes.errors
        assert str(error).startswith("tab “B”, row 2: This date, game and table are also at tab “A”, row 2")
