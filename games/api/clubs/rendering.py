"""Clubs, leagues, members and sheets as JSON."""

from uuid import UUID

from games.competition.scoring import Counting, Formula, to_show
from games.models import Club, League, Meeting, Member, ScoreSheet
from games.queries.clubs.admission import can_play
from games.queries.clubs.audience import Audience
from games.queries.clubs.entries import Entrant
from games.queries.clubs.meetings import is_under_way, live_pad, pad_of, sheets_by_place, status_of
from games.queries.clubs.played_sheets import outcomes_of
from games.queries.clubs.stages import stage_names, stage_of
from games.queries.common.json_values import Json, stamp
from games.services.clubs.lines import FIELDS, Line, lines_from


def club_json(club: Club) -> Json:
    return {"id": str(club.pk), "name": club.name}


def league_json(league: League, member_player: UUID | None) -> Json:
    """`member_player` is the caller, if they are a member of its club."""
    return {
        "id": str(league.pk),
        "name": league.name,
        "club": club_json(league.club),
        "published": league.is_published,
        "closed": league.is_closed,
        "can_play": member_player is not None and can_play(league, member_player),
        "scoring": league.scoring,
        "counting": league.counting,
        "best_games": league.best_games if league.counting == Counting.BEST else None,
        "min_games": league.min_games if league.counting == Counting.MEAN else None,
        "tie_breaks": league.tie_breaks,
        "points_by_place": {size: list(map(float, scale)) for size, scale in league.points_by_place.items()},
        "kind": league.kind,
        "team_size": league.team_size,
        "age_categories": league.age_categories,
        "public_entries": league.public_entries,
        "pads": league.pads,
        "online_games": league.online_games,
        "created_at": stamp(league.created_at),
    }


def report_json(sheet: ScoreSheet) -> Json:
    online = str(sheet.online_id) if sheet.online_id else None
    return {"date": sheet.date.isoformat(), "game": sheet.game, "table": sheet.table, "online": online}


def sheet_json(sheet: ScoreSheet, formula: Formula, audience: Audience, stage: str | None) -> Json:
    return {
        "id": str(sheet.pk),
        "date": sheet.date.isoformat(),
        "game": sheet.game,
        "table": sheet.table,
        "online": audience.online_id(sheet),
        "stage": stage,
        "rounds": sheet.rounds,
        "lines": [
            {
                "player": audience.person(line.member_id).as_json(),
                "visitor": audience.person(line.member_id).is_visitor,
                "hearts": line.hearts,
                "rank": rank,
                "points": 0.0 if stage else float(to_show(points)),
                "round_hearts": line.round_hearts,
                "bets": [{"low": low, "high": high} for low, high in line.spans] or None,
                "goats": line.goats,
                "server_moves": line.server_moves,
                "forfeit": line.forfeit,
            }
            for line, rank, points in outcomes_of(sheet, formula)
        ],
    }


def online_game_json(sheet: ScoreSheet, formula: Formula, audience: Audience) -> Json:
    """An online game's sheet, as organisers see it."""
    shown = sheet_json(sheet, formula, audience, None)
    seats = zip(shown["lines"], sheet.lines.all(), strict=True)
    return shown | {
        "id": str(sheet.online_id),
        "status": sheet.status,
        "version": sheet.version,
        "lines": [told | {"member": {"id": str(line.member_id)}} for told, line in seats],
    }


def member_json(member: Member) -> Json:
    return {
        "id": str(member.pk),
        "name": member.name,
        "first_name": member.first_name,
        "last_name": member.last_name,
        "number": member.number or None,
        "birth_date": member.birth_date,
        "visitor": member.is_visitor,
        "active": member.is_active,
    }


def entry_json(entry: Entrant) -> Json:
    return {
        "member": {"id": str(entry.member.pk), "name": entry.member.name},
        "categories": entry.categories,
        "team": entry.team or None,
        "withdrawn": entry.is_withdrawn,
    }


def meeting_json(meeting: Meeting, audience: Audience) -> Json:
    """The meeting's tables. A void sheet shows until another takes its table."""
    by_place = {(sheet.game, sheet.table): sheet for sheet in sheets_by_place(meeting.sheets)}
    stages = stage_names(meeting.league)
    tables = [
        table_json(sheet, meeting.league, audience, stage_of(sheet, stages)) for sheet in by_place.values()
    ]
    return {"date": meeting.date, "tables": tables}


def table_json(
    sheet: ScoreSheet, league: League, audience: Audience, stage: str | None, *, is_seated: bool = False
) -> Json:
    """One table's sheet. `is_seated` is true for whoever holds its pad's code."""
    sees_pad, pad, scores = is_seated or audience.sees_pad(sheet), pad_of(sheet), sheet.scores
    typed: list[Line] = []
    if scores and (sheet.status == ScoreSheet.Status.FILLED or audience.is_organiser):
        typed = lines_from(scores)
    elif pad and sees_pad and not scores:
        typed = pad.lines
    return {
        "game": sheet.game,
        "table": sheet.table,
        "stage": stage,
        "status": status_of(sheet),
        "under_way": is_under_way(sheet),
        "online": audience.online_id(sheet),
        "version": sheet.version,
        "pad": live.code if sees_pad and (live := live_pad(sheet, league)) else None,
        "lines": [
            {
                "member": {"id": str(line.member_id), "name": audience.person(line.member_id).name},
                **(typed[line.seat] if typed else dict.fromkeys(FIELDS)),
                "forfeit": line.forfeit,
            }
            for line in sheet.lines.all()
        ],
    }
