"""Exports and blank templates, in the organiser's language."""

from django.http import Http404, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.admin.attachments import attachment
from games.admin.scope import AdminRequest
from games.models import Club, League
from games.queries.clubs import exports
from games.spreadsheets.writing import FORMATS, Spreadsheet


def results(request: AdminRequest, league: League, kind: str) -> HttpResponse:
    return _download(exports.results_table(league), league.name, kind, *exports.league_tabs(league))


def standings(request: AdminRequest, league: League, kind: str) -> HttpResponse:
    return _download(exports.standings_table(league), league.name, kind)


def members(request: AdminRequest, club: Club, kind: str) -> HttpResponse:
    return _download(exports.members_table(club), club.name, kind)


def blank_results(request: AdminRequest, league: League, kind: str) -> HttpResponse:
    return _download(exports.results_template(), _("Blank template"), kind)


def blank_members(request: AdminRequest, club: Club, kind: str) -> HttpResponse:
    return _download(exports.players_template(), _("Blank template"), kind)


def _download(table: Spreadsheet, of_what: str, kind: str, *more: Spreadsheet) -> HttpResponse:
    if kind not in FORMATS:
        raise Http404
    write, content_type = FORMATS[kind]
    name = slugify(f"{table.title} {of_what}", allow_unicode=True)
    return attachment(write(table, *more), f"{name}.{kind}", content_type)
