"""A file's own figures beside ours, in `score` and in the preview of one game."""

from decimal import Decimal
from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from leagues.rules.sums import Sums
from leagues.sheets.proposal import Line, Proposal, ProposedGame, Total
from scoring.results import Part, Score, ScoredGame

GAME = "Place,Player,Points\n1,Ada Quill,1620\n2,Bram Oakes,1000\n3,Cleo Marsh,790"


def test_totals_differ_only_by_more_than_their_rounding():
    theirs = {"Ada K.": "1163", "Bo": "1163.4", "Cy": "5"}
    totals = tuple(Total(name, Decimal(points), "Row 2") for name, points in theirs.items())
    game = ProposedGame(None, (Line("Ada K", 1), Line("Bo", 1)))
    sums, score = Sums(Proposal((game,), totals=totals), {}), Score((Part("", Decimal("1163.33")),))
    sums.add(game, game.as_result(["ada k", "bo"]), ScoredGame((score, score)), None)
    found = [(each.name, each.ours) for each in sums.differences()]
    assert found == [("Bo", Decimal("1163.33")), ("Cy", 0)]


def test_score_warns_of_points_that_differ(tmp_path):
    (file := tmp_path / "game.csv").write_text(GAME)
    call_command("score", file, stdout=StringIO(), stderr=(errors := StringIO()))
    assert errors.getvalue() == (
        "Warning: Row 3: the file has 1,000 for Bram Oakes's points, and these rules give 1,080.\n"
    )


def test_a_games_preview_shows_points_that_differ(season, players, owner, client):
    client.force_login(owner)
    sent = {"text": GAME, "played_on": "2027-01-05"}
    page = client.post(reverse("enter", args=[season.pk]) + "?way=paste", sent, follow=True)
    assert len(page.context["differences"]) == 1
    assert "Points · Row 3" in page.text
