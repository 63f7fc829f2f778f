"""Random evenings, in which no score that anyone entered goes unless someone saw it and chose so.

Two organisers, a program and the tables' phones act at once. Each act is a generator that reads a page,
yields while the others go on, and then sends what it has. What it yields is the scores that its next step may
remove: never more than it was shown.
"""

import random
from collections import Counter

import pytest
from django.test import Client
from django.urls import reverse

from games.models import AuditEntry, ScoreSheet
from games.queries.clubs.meetings import filled_cells, sheets_of
from games.services.clubs.lines import lines_from
from tests.support.club_api import Desk, send
from tests.support.clubs import DAY, make_organiser
from tests.support.forms import Page

QUESTION = "Scores are already on a pad"
CONFLICT = "this changed while your page was open"
NOTHING = frozenset()


def scores_of(sheet):
    lines = lines_from(sheet.scores) if sheet.scores else getattr(sheet, "pad", None) and sheet.pad.lines
    return {
        (sheet.game, seated.member_id, place, cell)
        for seated, line in zip(sheet.lines.all(), lines or (), strict=False)
        for place, cell in filled_cells(line).items()
    }


class Evening:
    def __init__(self, seed):
        self.chance, self.desk, self.met = random.Random(seed), Desk(f"Club {seed}", players=14), Counter()
        self.desk.ok("PATCH", "", {"kind": "tournament", "pads": self.chance.choice(["approve", "trust"])})
        self.desk.at_meeting("draw", members=self.desk.ids[:11], games=2)
        self.meeting, self.organisers = self.desk.league.meetings.get(), [Client(), Client()]
        for number, client in enumerate(self.organisers):
            client.force_login(make_organiser(self.desk.league.club, f"organiser{seed}-{number}"))

    def scores(self):
        """By sheet. A void sheet keeps its scores, and can be restored."""
        sheets = self.meeting.sheets.select_related("pad").prefetch_related("lines")
        return {sheet.pk: scores_of(sheet) for sheet in sheets}

    def play(self, steps):
        acts = [self.pad] * 5 + [self.type_sheet] * 3 + [self.move] * 2 + [self.by_api] * 2
        acts += [self.redraw, self.swap, self.approve, self.remove_table, self.stage]
        going, before = {}, set()
        for _step in range(steps):
            act = self.chance.choice(list(going)) if len(going) > 2 else self.chance.choice(acts)()
            may_lose = going.pop(act, NOTHING)
            if (following := next(act, None)) is not None:
                going[act] = following
            after = set().union(*self.scores().values())
            lost, before = before - after, after
            assert lost <= may_lose, act.__name__
            self.met["lost by choice"] += bool(lost)

    def visit(self, name, *ids):
        return Page(self.chance.choice(self.organisers), reverse(f"admin:{name}", args=ids))

    def some_sheet(self):
        """Mostly one of the first still to play, so that people meet on it."""
        drawn = sheets_of(self.meeting)
        return self.chance.choice(drawn.waiting[:4] * 3 + drawn.sheets or [None])

    def press(self, page, button, may_lose=NOTHING, **typed):
        """Then answer any question about pads, with some of its boxes ticked."""
        if not any(f"[{button}]" in form["words"] for form in page.forms):
            return page
        yield may_lose
        page = page.press(button, **typed)
        if QUESTION in page.text:
            self.met["asked"] += 1
            shown = self.scores()
            ticked = [
                sheet for sheet, _lines in page.response.context["tables"] if self.chance.random() < 0.6
            ]
            yield may_lose.union(*(shown[sheet.pk] for sheet in ticked))
            page = page.press("Go on", drop=[f"{sheet.pk} {sheet.version}" for sheet in ticked])
        return page

    def pad(self):
        sheet = self.some_sheet()
        if sheet is None or not hasattr(sheet, "pad"):
            return
        path, seats = f"pads/{sheet.pad.code}/", sheet.lines.count()
        yield frozenset(self.scores()[sheet.pk])
        rounds = self.chance.randint(1, seats)
        lines = [{"round_hearts": self.chance.choices([0, 2, 3, 4], k=rounds)} for _seat in range(seats)]
        send(None, "PUT", path, {"lines": lines, "version": sheet.version, "done": rounds == seats})

    def type_sheet(self):
        """A first entry types every total. A correction changes one, and must leave the others be."""
        if (sheet := self.some_sheet()) is None:
            return
        page, seated = self.visit("sheet", sheet.pk), [line.member_id for line in sheet.lines.all()]
        is_correction = page.value("total_0") != ""
        seats = [self.chance.randrange(len(seated))] if is_correction else range(len(seated))
        typed = {f"total_{seat}": self.chance.choice([0, *range(2, 13)]) for seat in seats}
        typed |= {"detail": "totals", "sure less detail": "on"}
        own = {seated[seat] for seat in seats}

        def changed():
            held = self.scores().get(sheet.pk, ())
            return frozenset(fact for fact in held if fact[1] in own or fact[2][0] != "hearts")

        page = yield from self.press(page, "Save", changed() if is_correction else NOTHING, **typed)
        if CONFLICT in page.text:
            self.met["conflict"] += 1
            context = page.response.context
            told = {change.entry.sheet_id for change in page.response.wsgi_request.conflict}
            is_merged = is_correction and context["sheet"] and not context["form"].losses
            whole = frozenset().union(*(self.scores().get(pk, ()) for pk in {sheet.pk, *told}))
            yield from self.press(page, "Save", changed() if is_merged else whole)

    def move(self):
        typed = {"who": str(self.chance.choice(self.desk.members))}
        if self.chance.random() < 0.6:
            typed["from_game"] = self.chance.randint(1, 2)
        button = self.chance.choice(["Arrives", "Leaves"])
        yield from self.press(self.visit("meeting", self.meeting.pk), button, action=button.lower(), **typed)

    def redraw(self):
        page, typed = self.visit("meeting", self.meeting.pk), {"size": self.chance.randint(3, 5)}
        typed |= {"first_game": self.chance.randint(1, 3), "last_game": self.chance.randint(1, 3)}
        action = self.chance.choice(["draw", "draw", "final"])
        yield from self.press(page, "Seat this game by the standings", action=action, **typed)

    def swap(self):
        chairs = [f"{s.pk} {s.lines.all()[0].member_id}" for s in sheets_of(self.meeting).waiting[:2]]
        yield from self.press(self.visit("meeting_swap", self.meeting.pk), "Swap them", chair=chairs)

    def approve(self):
        yield from self.press(self.visit("meeting", self.meeting.pk), "Approve")

    def remove_table(self):
        if sheet := self.some_sheet():
            button = "Void this sheet" if sheet.scores else "This table didn't play"
            yield from self.press(self.visit("sheet", sheet.pk), button)

    def stage(self):
        if stage := self.meeting.stages.last():
            yield from self.press(self.visit("meeting", self.meeting.pk), f"Remove “{stage}”")
            return
        for sheet in sheets_of(self.meeting).waiting:  # the rest of the papers come in
            if not self.scores()[sheet.pk]:
                self.put(sheet, None)
        yield NOTHING
        self.met["stage"] += not self.desk.refusal("stages", name="Semis", members=self.desk.ids[:8])

    def put(self, sheet, version):
        lines = [{"member": str(line.member_id), "hearts": 2 + line.seat} for line in sheet.lines.all()]
        self.desk.send(
            "PUT", f"sheets/{DAY}/{sheet.game}/{sheet.table}/", {"lines": lines, "version": version}
        )

    def by_api(self):
        if (sheet := self.some_sheet()) is None:
            return
        has_read = self.chance.random() < 0.3
        read = [{"game": sheet.game, "table": sheet.table, "version": sheet.version}] if has_read else None
        yield frozenset(self.scores()[sheet.pk]) if has_read else NOTHING
        action = self.chance.choice(["arrivals", "departures", "draw", "put"])
        if action == "put":
            self.put(sheet, sheet.version if has_read else None)
            return
        who = self.chance.sample(self.desk.ids, 11)
        body = {"members": who, "games": 2} if action == "draw" else {"member": who[0]}
        self.desk.refusal(action, from_game=sheet.game, drop_scores=read, **body)


@pytest.mark.parametrize("first_seed", [0, 4])
def test_no_score_disappears_unless_an_organiser_confirmed_its_loss(db, first_seed):
    met = Counter()
    for seed in range(first_seed, first_seed + 4):
        evening = Evening(seed)
        evening.play(steps=70)
        met += evening.met
    assert met.keys() >= {"asked", "conflict", "lost by choice", "stage"}
    assert AuditEntry.objects.filter(action=AuditEntry.Action.PAD_DROPPED).exists()
    assert ScoreSheet.objects.filter(status=ScoreSheet.Status.FILLED).exists()
