"""A line chart, laid out here and drawn as SVG by `public/chart.html`.

Colour is never the only clue: each line has its own marker, and ends at its player's name.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import pgettext

from games.wording import spell_date

# Outlines around the origin: disc, square, triangle, diamond, then the same but hollow.
_SHAPES = (
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m-4-4h8v8h-8z",
    "m0-5.5l5 9h-10z",
    "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z",
)
MARKERS = _SHAPES * 2

_LETTER = 8  # a generous mean width, at the font size that the style sheet sets
_LABEL_HEIGHT = 19
_DATE_WIDTH = 62
_MARKER_ROOM = 16
_TOP, _BOTTOM = 14, 34


class Series(NamedTuple):
    name: str
    values: list[float | None]  # by date; None before their first game


class Trace(NamedTuple):
    style: int
    label: list[tuple[int, str]]  # the name, on as many lines as it needs, each with its height
    line: str
    markers: str
    tie: str  # the path from the line's end to its name


class Drawing(NamedTuple):
    kind: str
    width: int
    height: int
    left: int
    right: int
    bottom: int
    levels: list[tuple[int, str]]
    days: list[tuple[int, str]]
    traces: list[Trace]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    dates: Sequence[date]
    series: Sequence[Series]
    ticks: Sequence[float]  # from the bottom of the chart to its top

    @property
    def drawings(self) -> list[Drawing]:
        """The chart in each size. Text shrinks with its picture, so a phone gets its own, with fewer
        lines."""
        height = 400 if len(self.series) > 1 else 240
        return [
            self._draw("narrow", 360, height, letters=12, lines=5),
            self._draw("wide", 720, height, letters=22, lines=len(MARKERS)),
        ]

    @property
    def for_projector(self) -> list[Drawing]:
        """A small drawing, which the projector enlarges along with its text."""
        return [self._draw("projected", 440, 380, letters=14, lines=5)]

    @property
    def rows(self) -> list[tuple[date, list[float | None]]]:
        return [(day, [one.values[index] for one in self.series]) for index, day in enumerate(self.dates)]

    def _draw(self, kind: str, width: int, height: int, *, letters: int, lines: int) -> Drawing:
        shown = [(style, one) for style, one in enumerate(self.series[:lines]) if one.values[-1] is not None]
        names = [_wrap(one.name, letters) if len(self.series) > 1 else [] for _, one in shown]
        levels = [floatformat(round(tick, 2), "-1") for tick in self.ticks]
        left = round(_LETTER * max(map(len, levels))) + 12
        right = width - round(_LETTER * max((len(part) for name in names for part in name), default=0)) - 38
        bottom = height - _BOTTOM
        gap = (right - left - 10) / max(len(self.dates) - 1, 1)
        xs = [round(right - gap * before) for before in reversed(range(len(self.dates)))]

        def y_of(value: float) -> int:
            share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
            return round(bottom - share * (bottom - _TOP))

        paths = [
            [(x, y_of(value)) for x, value in zip(xs, one.values, strict=True) if value is not None]
            for _, one in shown
        ]
        label_ys = _spread([path[-1][1] for path in paths], [max(len(name), 1) for name in names], bottom)
        traces = []
        for (style, _), name, path, label_y in zip(shown, names, paths, label_ys, strict=True):
            marked = path[:: -ceil(_MARKER_ROOM / gap)] + ([(right + 26, label_y)] if name else [])
            line = "M" + "L".join(f"{x} {y}" for x, y in path)
            markers = "".join(f"M{x} {y}{MARKERS[style]}" for x, y in marked)
            tie = f"M{right} {path[-1][1]}L{right + 20} {label_y}" if name else ""
            label = [(label_y + index * _LABEL_HEIGHT, part) for index, part in enumerate(name)]
            traces.append(Trace(style, label, line, markers, tie))
        day_format = pgettext("date format on a chart", "M j")
        days = [(x, spell_date(day, day_format)) for x, day in zip(xs, self.dates, strict=True)]
        return Drawing(
            *(kind, width, height, left, right, bottom),
            levels=list(zip(map(y_of, self.ticks), levels, strict=True)),
            days=days[:: -ceil(_DATE_WIDTH / gap)],
            traces=traces[::-1],  # the leader is drawn last, on top
        )


def _wrap(name: str, letters: int) -> list[str]:
    """Wrap a name between words or after a hyphen. Only a name too long for three lines is cut."""
    return textwrap.wrap(name, letters, max_lines=3, placeholder="…")


def _spread(wanted: Sequence[int], lines: Sequence[int], bottom: int) -> list[int]:
    """Heights for labels, in the order of their lines' ends, moved until none covers another."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed, floor = list(wanted), _TOP
    for index in order:
        placed[index] = max(placed[index], floor)
        floor = placed[index] + lines[index] * _LABEL_HEIGHT
    for index in reversed(order):
        placed[index] = min(placed[index], bottom - (lines[index] - 1) * _LABEL_HEIGHT)
        bottom = placed[index] - _LABEL_HEIGHT
    return placed
