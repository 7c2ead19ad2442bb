"""A random season, written in any shape and saved in any way, reads back as the same games."""

import csv
from datetime import date, timedelta
from io import StringIO
from random import Random

import pytest

from leagues.sheets.meanings import Cells
from leagues.sheets.questions import Unclear
from pubpoker.shared.phrases import ordinal
from tests.leagues.sheets.readings import read

SHAPES = [
    "row_per_placing",
    "grid",
    "grid_turned",
    "places_as_columns",
    "elimination_log",
    "free_text",
]
SEASONS_PER_SHAPE = 130
FIRST_NAMES = ["Ada", "Bram", "Chloé", "Dave", "Esme", "Finn", "Gita", "Hugo", "Jürgen", "Zoë"]
SURNAMES = ["Quill", "O'Neill", "Marsh", "Smith-Jones", "van Dijk", "Müller", "K", "Rao"]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y", "%d/%m/%y", "%d %b %Y", "%a %d %B %Y", "%B %d, %Y"]
TITLES = ["The Crown poker league", "Results", "Kept by Olly"]


class Writer:
    def __init__(self, seed):
        self.random = random = Random(seed)
        firsts = random.sample(FIRST_NAMES, random.randint(5, 10))
        self.names = [f"{first} {random.choice(SURNAMES)}" for first in firsts]
        start = date(2026, 1, 5) + timedelta(days=random.randrange(250))
        self.games = {
            start + timedelta(weeks=week): random.sample(self.names, random.randint(3, len(firsts)))
            for week in sorted(random.sample(range(12), random.randint(2, 12)))
        }
        self.spelling, self.absent = random.choice(DATES), random.choice(["", "0", "N/A", "-"])
        self.case = random.choice([str, str.upper, str.lower])
        self.place = random.choice([str, ordinal])

    def day(self, played_on):
        return played_on.strftime(self.spelling)

    def heading(self, words):
        return self.case(self.random.choice(words.split("|")))

    def cell(self, name, order):
        return self.place(order.index(name) + 1) if name in order else self.absent

    def row_per_placing(self):
        header = map(self.heading, ["Date|Game date", "Place|Position", "Player|Name|Full Name"])
        rows = [
            [self.day(on), self.place(place), name]
            for on, order in self.games.items()
            for place, name in enumerate(order, 1)
        ]
        columns = self.random.sample(range(3), 3)
        return [[row[each] for each in columns] for row in [list(header), *rows]]

    def grid(self):
        rows = [[name, *(self.cell(name, o) for o in self.games.values())] for name in self.names]
        return [[self.heading("Player|Name|"), *map(self.day, self.games)], *rows]

    def grid_turned(self):
        _, *rows = zip(*self.grid(), strict=True)
        return [[self.heading("Date|"), *self.names], *rows]

    def places_as_columns(self):
        places = range(1, max(map(len, self.games.values())) + 1)
        rows = [[self.day(on), *order] for on, order in self.games.items()]
        return [[self.heading("Date"), *map(ordinal, places)], *rows]

    def elimination_log(self):
        rows = [
            [self.day(on), name, order[0]]
            for on, order in self.games.items()
            for name in order[:0:-1]
        ]
        return [
            [*map(self.heading, ["Date", "Eliminated|Player out", "Eliminated by|Killer"])],
            *rows,
        ]

    def free_text(self):
        mark = self.random.choice(["{}. ", "{}) ", "{} "])
        return [
            [line]
            for on, order in self.games.items()
            for line in (self.day(on), *(mark.format(n) + name for n, name in enumerate(order, 1)))
        ]

    def saved(self, rows):
        random, text = self.random, StringIO()
        rows = [[title] for title in random.sample(TITLES, random.randint(0, 2))] + rows
        for _ in range(random.randint(0, 3)):
            rows.insert(random.randint(0, len(rows)), [])
        ending = random.choice(["\n", "\r\n"])
        if max(map(len, rows)) == 1:
            text.write(ending.join("".join(row) for row in rows))
        else:
            csv.writer(text, delimiter=random.choice(",;\t|"), lineterminator=ending).writerows(
                rows
            )
        return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_random_season_reads_back_as_it_was_played(shape):
    for seed in range(SEASONS_PER_SHAPE):
        writer = Writer(f"{shape} {seed}")
        data = writer.saved(getattr(writer, shape)())
        try:
            proposal = read(data)
        except Unclear as unclear:  # Small numbers in a grid could be points.
            assert unclear.question.option == "cells", data  # noqa: PT017
            proposal = read(data, cells=Cells.PLACES)
        found = {game.played_on: [line.name for line in game.lines] for game in proposal.games}
        assert (proposal.errors, found) == ((), writer.games), data
