import pytest
from django.urls import reverse

from leagues.models import Venue
from pubpoker.shared.folding import fold, matches
from pubpoker.shared.search import words_in
from tests.build import add_players, pub_league

FOUND = [
    ("kings head", "The King's Head"),
    ("King’s Head", "The King's Head"),
    ("king's head", "Kings Head"),
    ("head kings", "The King’s Head"),
    ("rose and crown", "Rose & Crown"),
    ("rose & crown", "The Rose and Crown"),
    ("b and b", "B&B"),
    ("oneill", "Ciarán O'Neill"),
    ("o neill", "Ciarán O’Neill"),
    ("sian", "Siân Rees"),
    ("SIÂN", "Sian Rees"),
    ("sian", "Sia\u0302n Rees"),
    ("émile", "Émile Roux"),
    ("łukasz", "Łukasz Nowak"),
    ("lukasz", "Łukasz Nowak"),
    ("soren", "Søren Kjær"),
    ("kjaer", "Søren Kjær"),
    ("strauß", "Jo Strauss"),
    ("strauss", "Jo Strauß"),
    ("nguyen", "Linh Nguyễn"),
    ("smith-jones", "Al Smith Jones"),
    ("smithjones", "Al Smith-Jones"),
    ("st.ives", "St Ives"),
    ("νικος", "ΝΊΚΟΣ"),
    ("иван", "Иван"),
    ("민수", "김민수"),
    ("🃏", "Joker 🃏"),
    ("?", "Who?"),
    ("", "Anyone"),
]
MISSED = [
    ("kings arms", "The King's Head"),
    ("ian", "Kasia Nowak"),
    ("?", "Ada Quill"),
    (".*", "Ada Quill"),
    ("%", "Ada Quill"),
    ("[", "Ada Quill"),
    ("\\", "Ada Quill"),
    ("and", "Ada Quill"),
    ("🃏" * 40 + "x", "🃏" * 80),
    ("and" * 30 + "x", "&" * 80),
]
CASES = [(*each, True) for each in FOUND] + [(*each, False) for each in MISSED]


def test_folding_leaves_plain_words():
    assert fold("  The Rose&Crown, King’s-Łódź ") == "the rose and crown kings lodz"


@pytest.mark.parametrize(("search", "text", "found"), CASES)
def test_the_database_and_python_find_the_same(search, text, found, region):
    Venue.objects.create(name=text, region=region)
    assert Venue.objects.filter(words_in(search, "name", "town")).exists() == found
    assert matches(search, text) == found


def test_pages_and_the_api_fold_their_searches(office, region, browse, as_office):
    league = pub_league("King's Head", region, office)
    [player] = add_players(league, office, ["Łukasz O'Neill"])
    for address in (reverse("search"), reverse("roster", args=[league.pk])):
        assert player.pk in browse(office).get(address, {"q": "lukasz oneill"}).text
    for address in (reverse("search"), reverse("venues")):
        assert league.pk in browse(office).get(address, {"q": "king’s head"}).text
    assert as_office.column("players/?search=lukasz+oneill", "id") == [player.pk]
    assert as_office.column("leagues/?search=kings", "id") == [league.pk]
    assert as_office.column("venues/?search=kings", "id") == [league.venue_id]
