from games.management.spreadsheets import ExportCommand
from games.models import League
from games.queries.clubs.exports import league_tabs, lost_in_csv, results_table
from games.spreadsheets.writing import FORMATS


class Command(ExportCommand):
    help = "Write a league's score sheets as a spreadsheet that import_results reads back."
    formats = [*FORMATS]

    def content(self, league: League, kind: str) -> bytes:
        if kind == "csv" and (lost := lost_in_csv(league)):
            self.stderr.write(lost, style_func=str)
        return FORMATS[kind].write(results_table(league), *league_tabs(league))
