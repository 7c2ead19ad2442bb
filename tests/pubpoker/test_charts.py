from decimal import Decimal
from itertools import pairwise

import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from pubpoker.pages import charts
from pubpoker.pages.charts import Bar, Series
from pubpoker.pages.charts.axes import scale_for


def labels(ticks):
    return [tick.label for tick in ticks]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([], ["0", "1"]),
        ([0, 3], ["0", "1", "2", "3"]),
        ([0, 1940], ["0", "500", "1k", "1.5k", "2k"]),
        ([Decimal("88.2"), 131], ["80", "100", "120", "140"]),
        ([-12, 7], ["-15", "-10", "-5", "0", "5", "10"]),
        ([1010, 1030], ["1,010", "1,015", "1,020", "1,025", "1,030"]),
    ],
)
def test_a_scale_has_round_steps(values, expected):
    assert labels(scale_for(values).ticks) == expected


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=8))
def test_the_keys_stay_on_the_chart_and_off_each_other(ends):
    chart = charts.lines("Race", "Week", ["1"], [Series("Ada", [end]) for end in ends])
    depths = sorted(float(line.key_at) for line in chart.lines if line.key)
    assert 0 <= depths[0] <= depths[-1] <= 100
    assert all(lower - upper > 8 for upper, lower in pairwise(depths))


def test_a_missing_value_leaves_a_gap():
    chart = charts.lines("Race", "Week", list("12345"), [Series("Ada", [0, 2, None, 4, None])])
    assert chart.lines[0].path == "M0 100h0L25 50M75 0h0"


def test_labels_are_thinned_to_fit_and_keep_the_last():
    rows = [Bar(f"{day} Jan", day) for day in range(1, 31)]
    shown = labels(charts.columns("Players", "Day", "Players", rows).across)
    assert shown == ["5 Jan", "10 Jan", "15 Jan", "20 Jan", "25 Jan", "30 Jan"]


def test_bars_are_in_proportion():
    rows = [Bar("Ada", 4), Bar("Bram", 1), Bar("Cleo", 0)]
    assert [box.width for box in charts.bars("Wins", rows).boxes] == ["100", "25", "0"]
    assert [box.height for box in charts.columns("", "", "", rows).boxes] == ["100", "25", "0"]


@pytest.mark.parametrize("size", [0, 2])
def test_every_chart_gives_its_figures_and_keeps_names_as_text(size):
    name = '"><script>'
    drawn = {
        "lines": charts.lines(name, "Week", ["1"], [Series(name, [1940])] * size),
        "bars": charts.bars(name, [Bar(name, 1940)] * size),
        "columns": charts.columns(name, "Week", "Points", [Bar(name, 1940)] * size),
        "sparkline": charts.sparkline(name, [1940] * size),
    }
    for kind, chart in drawn.items():
        html = render_to_string(f"charts/{kind}.html", {"chart": chart})
        assert "<script" not in html
        assert ("1,940" in html) == bool(size)
