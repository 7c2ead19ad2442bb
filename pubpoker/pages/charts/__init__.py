"""Charts drawn on the server. Each function gives the `chart` for its template in `charts/`.

Positions are percentages, so a chart fits any width while its text keeps its size. Names are
never drawn: they stay in the HTML around the picture, where they can wrap.
"""

from pubpoker.pages.charts.bars import Bar, Bars, bars, columns
from pubpoker.pages.charts.lines import Lines, Series, Sparkline, lines, sparkline

__all__ = ["Bar", "Bars", "Lines", "Series", "Sparkline", "bars", "columns", "lines", "sparkline"]
