"""Released names that have moved. Each still imports from its old place, with a warning."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from types import ModuleType

# Under `games`. A `module` row holds for every name of that module that has no `module:name` row of its own.
MOVED = {
    "bots.hard.tables": "bots.hard.public_state",
    "bots.hard.tables:Tables": "bots.hard.public_state:PublicState",
    "competition.draw.evening": "competition.draw.meeting",
    "competition.draw.evening:draw_evening": "competition.draw.meeting:draw_meeting",
    "competition.draw.tables": "competition.draw.seating",
    "files": "spreadsheets",
    "files.asides": "spreadsheets.layouts.totals_and_footnotes",
    "files.dates": "spreadsheets.values.dates",
    "files.delimited": "spreadsheets.formats.delimited",
    "files.formats": "spreadsheets.formats.detection",
    "files.headers": "spreadsheets.layouts.column_roles",
    "files.headings": "spreadsheets.layouts.block_titles",
    "files.layout": "spreadsheets.layouts.header_row",
    "files.matching": "spreadsheets.matching.roster",
    "files.matching:Person": "spreadsheets.matching.person:Person",
    "files.mentions": "spreadsheets.matching.mentions",
    "files.notes": "spreadsheets.notes",
    "files.package": "spreadsheets.formats.xlsx_package",
    "files.players": "spreadsheets.layouts.players",
    "files.records": "spreadsheets.layouts.records",
    "files.records:Form": "spreadsheets.layouts.tab_headers:Form",
    "files.records:ROWS_SEARCHED": "spreadsheets.layouts.header_row:ROWS_SEARCHED",
    "files.records:choose_tabs": "spreadsheets.layouts.tab_headers:choose_tabs",
    "files.records:find_header": "spreadsheets.layouts.tab_headers:find_header",
    "files.records:why_unread": "spreadsheets.layouts.tab_headers:why_unread",
    "files.result_rows": "spreadsheets.layouts.result_rows",
    "files.result_rows:Line": "spreadsheets.layouts.line:Line",
    "files.results": "spreadsheets.layouts.results",
    "files.spelling": "spreadsheets.matching.spelling",
    "files.tabs": "spreadsheets.formats.tabs",
    "files.text": "spreadsheets.formats.text",
    "files.values": "spreadsheets.values.cells",
    "files.writers": "spreadsheets.writing",
    "files.writers:Table": "spreadsheets.writing:Spreadsheet",
    "files.xlsx": "spreadsheets.formats.xlsx",
    "models.access": "models.accounts.tokens",
    "models.access:IdempotencyKey": "models.play.requests:IdempotencyKey",
    "models.access:OpenStream": "models.play.requests:OpenStream",
    "models.clubs": "models.clubs.clubs",
    "models.leagues": "models.clubs.leagues",
    "models.people": "models.accounts.people",
    "models.play": "models.play.moves",
    "models.sheets": "models.clubs.sheets",
    "models.statements": "models.play.statements",
    "models.statements:CALLER_AND_TABLE": "models.play.statements:CALLER_AND_SNAPSHOT",
    "models.statements:TABLE": "models.play.statements:SNAPSHOT",
    "models.statements:TABLES": "models.play.statements:SNAPSHOTS",
    "models.tables": "models.play.games",
    "models.trust": "models.clubs.audit",
    "models.trust:ClaimCode": "models.clubs.one_use_secrets:ClaimCode",
    "models.trust:Link": "models.clubs.one_use_secrets:Link",
    "models.uploads": "models.clubs.uploads",
    "queries.callers": "queries.accounts.callers",
    "queries.clubs.seasons:BetRecord": "queries.clubs.stats:BetRecord",
    "queries.clubs.seasons:Stats": "queries.clubs.stats:Stats",
    "queries.clubs.seasons:WIDTHS": "queries.clubs.stats:WIDTHS",
    "queries.clubs.seasons:member_stats": "queries.clubs.stats:member_stats",
    "queries.clubs.seasons:player_stats": "queries.clubs.stats:player_stats",
    "queries.clubs.standings:IS_ONLINE": "queries.clubs.played_sheets:IS_ONLINE",
    "queries.clubs.standings:PLAYING_ORDER": "queries.clubs.played_sheets:PLAYING_ORDER",
    "queries.deck": "queries.play.deck",
    "queries.evenings": "queries.clubs.meetings",
    "queries.evenings:Evening": "queries.clubs.meetings:MeetingSheets",
    "queries.evenings:evening_of": "queries.clubs.meetings:sheets_of",
    "queries.events": "queries.play.events",
    "queries.events:Logged": "models.play.snapshot:Logged",
    "queries.exports": "queries.clubs.exports",
    "queries.lobby": "queries.play.lobby",
    "queries.lobby:Place": "queries.common.paging:Place",
    "queries.polls": "queries.play.polls",
    "queries.profiles": "queries.accounts.profiles",
    "queries.profiles:export_of": "queries.play.personal_data:export_of",
    "queries.replays": "queries.play.replays",
    "queries.tables": "queries.play.snapshots",
    "queries.tables:Sitter": "models.play.snapshot:Sitter",
    "queries.tables:Table": "models.play.snapshot:GameSnapshot",
    "queries.tables:caller_and_table": "queries.play.snapshots:caller_and_snapshot",
    "queries.tables:load_table": "queries.play.snapshots:load_snapshot",
    "queries.tables:load_tables": "queries.play.snapshots:load_snapshots",
    "queries.views": "queries.play.visibility",
    "queries.views:Json": "queries.common.json_values:Json",
    "queries.views:stamp": "queries.common.json_values:stamp",
    "services.accounts": "services.accounts.credentials",
    "services.changes": "services.play.changes",
    "services.clocks": "services.play.clocks",
    "services.clocks:OUTAGE": "services.play.pulse:OUTAGE",
    "services.clocks:PULSE_INTERVAL": "services.play.pulse:PULSE_INTERVAL",
    "services.clocks:TIME_TO_RECONNECT": "services.play.pulse:TIME_TO_RECONNECT",
    "services.clocks:keep_pulse": "services.play.pulse:keep_pulse",
    "services.clubs.faults": "services.clubs.sheet_faults",
    "services.clubs.locks:open_league": "services.clubs.locks:lock_open_league",
    "services.clubs.meetings": "services.clubs.meetings.dates",
    "services.clubs.members:welcome": "services.clubs.members:find_or_add_members",
    "services.clubs.online": "services.clubs.online_sheets",
    "services.clubs.online:erase_memberships": "services.clubs.identity:erase_memberships",
    "services.clubs.online:export_memberships": "queries.clubs.personal_data:export_memberships",
    "services.clubs.online:league_for_play": "services.clubs.admission:league_for_play",
    "services.deck": "services.play.deck",
    "services.endings": "services.play.endings",
    "services.evenings": "services.clubs.meetings",
    "services.evenings.roll_call": "services.clubs.meetings.roll_call",
    "services.evenings.tables": "services.clubs.meetings.seating",
    "services.failures": "services.common.failures",
    "services.hosting": "services.play.hosting",
    "services.idempotency": "services.play.idempotency",
    "services.imports": "services.clubs.imports",
    "services.imports.comparing": "services.clubs.imports.comparing",
    "services.imports.people": "services.clubs.imports.people",
    "services.imports.plans": "services.clubs.imports.plans",
    "services.imports.players": "services.clubs.imports.players",
    "services.imports.progress": "services.clubs.imports.progress",
    "services.imports.results": "services.clubs.imports.results",
    "services.imports.scoring": "services.clubs.imports.scoring",
    "services.imports.uploads": "services.clubs.imports.uploads",
    "services.limits": "services.common.limits",
    "services.matchmaking": "services.play.matchmaking",
    "services.moves": "services.play.moves",
    "services.names": "services.common.names",
    "services.notify": "services.common.notify",
    "services.players": "services.accounts.locks",
    "services.players:admit_to_one_more_game": "services.play.joining:admit_to_one_more_game",
    "services.profiles": "services.accounts.profiles",
    "services.refusals": "services.play.refusals",
    "services.renaming": "services.accounts.renaming",
    "services.renaming:unfinished_tables": "services.play.own_games:unfinished_tables",
    "services.saving": "services.play.saving",
    "services.seats": "services.play.seats",
    "services.streams": "services.play.streams",
    "services.tables": "services.play.joining",
    "services.timing": "services.play.timing",
}

_OLD_MODULES = {f"games.{old.partition(':')[0]}" for old in MOVED}


class MovedWarning(DeprecationWarning):
    pass


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    """Gives each old module a `__getattr__`, and an empty body if it has no file any more."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # no origin: a folder left by an upgrade, with no source
            return ModuleSpec(name, _Loader(None), is_package=True)
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    def __init__(self, of_file: Loader | None) -> None:
        self._of_file = of_file

    def __getattr__(self, name: str) -> object:
        return getattr(self._of_file, name)  # such as `get_source`, for tracebacks

    def exec_module(self, module: ModuleType) -> None:
        if self._of_file:
            self._of_file.exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_name, module)


def _moved_name(module: ModuleType, name: str) -> object:
    old = module.__name__.removeprefix("games.")
    if name == "__all__" and old in MOVED:
        return _names_of(module, old)
    place = MOVED.get(f"{old}:{name}") or (f"{MOVED[old]}:{name}" if old in MOVED else None)
    # `from package import submodule` asks here first, and must be told no, so that it loads the file.
    if place and not name.startswith("_") and not _is_submodule(module, name):
        new_module, new_name = place.split(":")
        if new_name in (found := vars(import_module(f"games.{new_module}"))):
            advice = f"games.{old}.{name} is now games.{new_module}.{new_name}"
            warnings.warn(advice, MovedWarning, stacklevel=2)
            return found[new_name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def _is_submodule(module: ModuleType, name: str) -> bool:
    return hasattr(module, "__path__") and find_spec(f"{module.__name__}.{name}") is not None


def _names_of(module: ModuleType, old: str) -> list[str]:
    """For `from old import *`."""
    own_rows = [row.partition(":")[2] for row in MOVED if row.startswith(f"{old}:")]
    names = [*vars(module), *vars(import_module(f"games.{MOVED[old]}")), *own_rows]
    return [name for name in names if not name.startswith("_")]
