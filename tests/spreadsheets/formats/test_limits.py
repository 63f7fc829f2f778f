import sys
import threading
from contextvars import copy_context
from functools import partial

import psutil
import pytest

from games.spreadsheets.formats import budget, workbooks
from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.limits import MEGABYTE
from games.spreadsheets.notes import Notes, Unreadable
from tests.support import costly_files
from tests.support.spreadsheets import HEADER, ROWS, csv_of, xlsx_of

WORKBOOK = xlsx_of([HEADER, *ROWS])


@pytest.fixture
def child_runs(monkeypatch):
    """Puts a few lines of Python in place of the workbook's process."""
    return lambda code: monkeypatch.setattr(workbooks, "_COMMAND", [sys.executable, "-c", code])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (costly_files.repeated_long_name, "too much memory"),
        (partial(costly_files.shared_long_name, rows=1000), "too much text"),
        (partial(costly_files.empty_rows, tabs=2), "unpacked"),
        (costly_files.empty_rows_above_a_cell, "too many rows"),
        (costly_files.full_tabs, "too much memory"),
        (costly_files.far_cell, "far from the others"),
        (partial(costly_files.players_across, rows=2100), "too many filled cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_small_file_that_would_cost_much_is_refused_with_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read_tabs(make(), Notes())


@pytest.mark.parametrize(
    "data",
    [
        costly_files.tabs_of(b"<!--%b-->" % (b"<c " * 300_000)),
        costly_files.ods_of(
            costly_files.row(costly_files.cell("date")),
            "<!--",
            "<table:table-cell " * 80_000,
            ' office:value="1"' * 80_000,
            ' office:value="1"><office:annotation>' * 40_000,
            "-->",
        ),
    ],
    ids=["XLSX", "ODS"],
)
def test_tags_that_never_close_do_not_use_up_the_time_allowed(data):
    assert read_tabs(data, Notes())[0].rows[0].cells[0] == "date"


def test_a_process_that_the_system_does_not_limit_is_ended_by_its_parent(child_runs, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_MEMORY", 50 * MEGABYTE)
    child_runs("import time; held = b'x' * 80_000_000; time.sleep(600)")
    with pytest.raises(Unreadable, match="too much memory"):
        read_tabs(WORKBOOK, Notes())


def test_a_process_that_runs_out_of_time_is_told_as_such(child_runs):
    child_runs(
        "from games.spreadsheets.formats import limits, workbook_process as process\n"
        "limits.MAX_CPU_SECONDS = 1\n"
        "process.Reader.tabs = lambda *_: sum(range(10**12))\n"
        "process.main()"
    )
    with pytest.raises(Unreadable, match="too long"):
        read_tabs(WORKBOOK, Notes())


@pytest.mark.parametrize("data", [WORKBOOK, csv_of([HEADER, *ROWS])], ids=["workbook", "CSV"])
def test_reading_stops_when_nobody_waits_and_leaves_no_process(child_runs, data):
    child_runs("import time; time.sleep(600)")
    before, gone = psutil.Process().children(), threading.Event()
    gone.set()
    (context := copy_context()).run(budget.client_gone.set, gone)
    with pytest.raises(budget.Abandoned):
        context.run(budget.on_a_budget()(read_tabs), data, Notes())
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_CPU_SECONDS", "too long"), ("MAX_MEMORY", "too much memory")]
)
def test_any_loop_over_rows_stops_once_the_budget_is_spent(monkeypatch, limit, cause):
    (tab,) = read_tabs(csv_of([HEADER, *ROWS]), Notes())
    monkeypatch.setattr(budget, limit, -(10**9))
    with budget.on_a_budget(), pytest.raises(Unreadable, match=cause):
        [row.number for row in tab.rows[1:]]
