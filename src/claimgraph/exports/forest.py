"""A claim's forest plot as SVG: black on white, in real text, with nothing but shapes that every editor keeps."""

import textwrap
import unicodedata
from collections.abc import Sequence
from functools import cache

from claimgraph.base import Base
from claimgraph.diagnostics import ClaimgraphError, shorten
from claimgraph.evidence import wording
from claimgraph.evidence.pool_wording import spread
from claimgraph.exports.text import credit, lines_file, xml_text
from claimgraph.graph.nodes import Graph
from claimgraph.layout.forest import SUMMARY_LABELS, EffectLine, ForestPlot, forest_plots

_SIZE, _SMALL, _ROW = 12, 10.5, 19
_MARGIN, _GAP, _PLOT_WIDTH = 16, 18, 280
_GREY = "#555"


def write_svg(graph: Graph, base: Base) -> bytes:
    """One figure: the claim, a plot for each measure of its effects, and its standing with the caveats."""
    claim = base.items[graph.about.claim]
    if not (plots := forest_plots(base, claim.id)):
        raise ClaimgraphError(
            f"No study gives `{claim.id}` an effect, so there is nothing to draw. "
            "Add `effect` to the evidence of a note that takes a direct stance on it."
        )
    standing, figure = base.ledger.standing(claim.id), _Figure(base, plots)
    figure.paragraph(claim.title, 14, bold=True)
    for plot in plots:
        figure.plot(plot)
    unplotted = {stance.study.id for stance in standing.stances} - {
        each.study.id for each in standing.effects
    }
    sentences = [
        f"{wording.STANDING_LABELS[standing.name]}.",
        wording.reason(standing),
        *base.caveats(claim.id),
        *(
            [f"Not drawn, for want of an effect size: {wording.studies(len(unplotted))}."]
            if unplotted
            else []
        ),
    ]
    figure.paragraph(" ".join(sentences), _SMALL)
    figure.paragraph(credit(graph.about), _SMALL, fill=_GREY)
    width, height = round(figure.width), round(figure.y + _MARGIN)
    return lines_file(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'role="img" font-family="Helvetica, Arial, sans-serif" font-size="{_SIZE}">',
            f"<title>Forest plot: {xml_text(claim.title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *figure.parts,
            "</svg>",
        ]
    )


def _width(text: str, size: float = _SIZE) -> float:
    """A generous guess, since the font is the reader's."""
    return size * sum(map(_ems, text))


@cache
def _ems(letter: str) -> float:
    if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.32 if letter in " .,:;/()ijlt" else 0.76 if letter.isupper() else 0.59


class _Figure:
    """Draws from the top down. All plots share their columns."""

    def __init__(self, base: Base, plots: Sequence[ForestPlot]) -> None:
        self._base = base
        self.parts: list[str] = []
        self.y: float = _MARGIN
        lines = [line for plot in plots for line in plot.lines]
        names = max(_width(self._name(line)) for line in lines)
        data = max(map(_width, [*(line.data for line in lines), *(plot.data_label for plot in plots)]))
        labels = [_width(" (".join(SUMMARY_LABELS[line.name])) for plot in plots for line in plot.summaries]
        words = [line.words for line in lines] + [line.words for plot in plots for line in plot.summaries]
        self._data_x = _MARGIN + max(names, _width("Study")) + _GAP
        self._plot_x = max([self._data_x + data, *(_MARGIN + label for label in labels)]) + _GAP
        self._words_x = self._plot_x + _PLOT_WIDTH + _GAP
        heads = [shorten(plot.label, 60) for plot in plots]
        self._weights_x = self._words_x + 1.08 * max(map(_width, [*words, *heads, "95% interval"]))
        self.width = self._weights_x + 112 * any(plot.pooled for plot in plots) + _MARGIN

    def paragraph(self, text: str, size: float, *, bold: bool = False, fill: str = "") -> None:
        letters = int(
            (self.width - 2 * _MARGIN) * len(text) / (_width(text, size) * (1.06 if bold else 1) or 1)
        )
        for line in textwrap.wrap(text, max(letters - 2, 10)):
            self.y += size * 1.35
            self._text(_MARGIN, line, size, bold=bold, fill=fill)
        self.y += 5

    def plot(self, plot: ForestPlot) -> None:
        self._heads(plot)
        top, behind = self.y, len(self.parts)
        for line in plot.lines:
            self._study(line, plot)
        self.y += 6
        for summary in (summary for summary in plot.summaries if summary.words):
            self.y += _ROW
            is_main = summary.name == "random"
            self._text(_MARGIN, "{} ({})".format(*SUMMARY_LABELS[summary.name]), bold=is_main)
            self._text(self._words_x, summary.words, bold=is_main)
            if summary.name == "prediction":
                self._interval(summary.places, _GREY, 4)
            else:
                self._diamond(summary.places, "#000" if is_main else "#888")
        self.y += 10
        self._line(self._x(plot.no_effect), top, self._x(plot.no_effect), self.y, _GREY)
        self.parts.insert(behind, self.parts.pop())
        self._axis(plot)

    def _heads(self, plot: ForestPlot) -> None:
        self.y += _ROW
        self._text(self._data_x, plot.data_label, bold=True)
        self._text(self._words_x, shorten(plot.label, 60), bold=True)
        self._text(self.width - _MARGIN, "Weight" * bool(plot.pooled), bold=True, anchor="end")
        self.y += 14
        self._text(_MARGIN, "Study", bold=True)
        has_arms = any(line.effect.treatment for line in plot.lines)
        self._text(self._data_x, "treated vs control" * has_arms, _SMALL, fill=_GREY)
        self._text(self._words_x, "95% interval", _SMALL, fill=_GREY)
        self._weights(("random", "common") if plot.pooled else (), _SMALL, _GREY)
        self.y += 6
        self._line(_MARGIN, self.y, self.width - _MARGIN, self.y)

    def _study(self, line: EffectLine, plot: ForestPlot) -> None:
        self.y += _ROW
        for x, words in ((_MARGIN, self._name(line)), (self._data_x, line.data), (self._words_x, line.words)):
            self._text(x, words)
        self._weights(line.weights or ("", "not pooled" * bool(plot.pooled)), _SIZE, "")
        if line.places:
            self._interval(line.places, "#000" if line.size else _GREY, 1)
            side, paint = (
                (max(3.5, 14 * line.size), "") if line.size else (7, f' fill="#fff" stroke="{_GREY}"')
            )
            x, y = self._x(line.places[1]) - side / 2, self.y - 4 - side / 2
            self.parts.append(
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{side:.1f}" height="{side:.1f}"{paint}/>'
            )

    def _axis(self, plot: ForestPlot) -> None:
        self._line(self._x(0), self.y, self._x(100), self.y)
        self.y += 16
        for place, label in plot.axis.ticks():
            self._line(self._x(place), self.y - 16, self._x(place), self.y - 12)
            self._text(self._x(place), label, _SMALL, anchor="middle")
        self._text(_MARGIN, spread(plot.pooled) if plot.pooled else "Not pooled", _SMALL)
        self.y += 15
        for place, anchor, side in zip((0, 100), ("start", "end"), plot.sides, strict=True):
            self._text(self._x(place), side[0], _SMALL, anchor=anchor)
            self._text(self._x(place), side[1], _SMALL, anchor=anchor, fill=_GREY, below=13)
        self.y += 22

    def _name(self, line: EffectLine) -> str:
        remark = " (retracted)" if not line.study.live else " (review)" if line.study.includes else ""
        return shorten(self._base.citation(line.study.id), 60) + remark

    def _x(self, place: float) -> float:
        return self._plot_x + _PLOT_WIDTH * min(max(place, 0), 100) / 100

    def _weights(self, weights: Sequence[str], size: float, fill: str) -> None:
        for offset, words in zip((52, 0), weights, strict=False):
            self._text(self.width - _MARGIN - offset, words, size, anchor="end", fill=fill)

    def _interval(self, places: Sequence[float], colour: str, thickness: float) -> None:
        self._line(self._x(places[0]), self.y - 4, self._x(places[2]), self.y - 4, colour, thickness)
        self._arrows(places, colour)

    def _diamond(self, places: Sequence[float], colour: str) -> None:
        low, middle, high = map(self._x, places)
        self._polygon(
            [(min(low, middle - 1), 0), (middle, -7), (max(high, middle + 1), 0), (middle, 7)], colour
        )
        self._arrows(places, colour)

    def _arrows(self, places: Sequence[float], colour: str) -> None:
        """Where an interval runs off the axis."""
        for is_cut, x, step in ((places[0] < 0, self._x(0), 1), (places[2] > 100, self._x(100), -1)):
            if is_cut:
                self._polygon([(x - 3 * step, 0), (x + 5 * step, -4.5), (x + 5 * step, 4.5)], colour)

    def _polygon(self, points: Sequence[tuple[float, float]], colour: str) -> None:
        listed = " ".join(f"{x:.1f},{self.y - 4 + y:.1f}" for x, y in points)
        self.parts.append(f'<polygon points="{listed}" fill="{colour}"/>')

    def _line(
        self, x1: float, y1: float, x2: float, y2: float, colour: str = "#000", thickness: float = 1
    ) -> None:
        ends = f'x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"'
        self.parts.append(f'<line {ends} stroke="{colour}" stroke-width="{thickness}"/>')

    def _text(
        self, x: float, words: str, size: float = _SIZE, *, bold: bool = False, anchor: str = "", fill: str = "",
        below: float = 0,
    ) -> None:  # fmt: skip
        style = {
            "font-size": size != _SIZE and size,
            "font-weight": bold and "bold",
            "text-anchor": anchor,
            "fill": fill,
        }
        stated = "".join(f' {name}="{value}"' for name, value in style.items() if value)
        if words:
            self.parts.append(f'<text x="{x:.1f}" y="{self.y + below:.1f}"{stated}>{xml_text(words)}</text>')
