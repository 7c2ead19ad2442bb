from dataclasses import replace

import pytest
from django.urls import reverse

from leagues.live.handbook import search, topics
from scoring.books import SCHEMES, open_book


def handbook(key, **parameters):
    book = open_book(key, parameters)
    return topics(book, book.format.structure)


def said(among, key):
    return " ".join(next(topic for topic in among if topic.key == key).points)


@pytest.mark.parametrize(
    ("book", "question", "first"),
    [
        ("pub", "dead button", "dead-button"),
        ("pub", "Who is the big blind heads up?", "heads-up"),
        ("pub", "misdeal", "misdeals"),
        ("pub", "flashed card", "exposed-cards"),
        ("pub", "min raise", "raises"),
        ("pub", "string bet", "making-a-bet"),
        ("pub", "PHONES", "etiquette"),
        ("pub", "étiquette", "etiquette"),
        ("pub", "swearing", "conduct"),
        ("pub", "does a flush beat a straight", "hands"),
        ("house", "gray", "the-game"),
        ("house", "seat one", "seats"),
        ("house", "alarm", "the-alarm"),
        ("house", "short all-in", "side-pots"),
        ("house", "pudding", "meals"),
        ("house", "misdeal", "misdeals"),
        ("house", "exposed card", "exposed-cards"),
        ("casa", "misdeal", "misdeals"),
        ("casa", "flashed card", "exposed-cards"),
        ("casa", "30 seconds", "away-from-the-table"),
        ("casa", "substitute", "your-place"),
    ],
)
def test_a_question_as_it_is_asked_at_the_table_finds_its_topic_first(book, question, first):
    assert search(handbook(book), question)[0].key == first


@pytest.mark.parametrize("key", SCHEMES)
def test_no_question_finds_everything_and_nonsense_finds_nothing(key):
    every = handbook(key)
    assert search(every, " ? ") == every
    assert search(every, "xylophone") == []


def test_a_books_own_rule_replaces_the_standard_one():
    assert "must reach 600" in said(handbook("pub"), "raises")
    assert "must reach 500" in said(handbook("casa"), "raises")
    assert {topic.standard for topic in handbook("custom")} == {True}


def test_the_numbers_are_the_leagues_own():
    house = handbook("house", buy_in_pence=750, chip_values={"grey": 1000}, places=[5, 3])
    assert "It costs £7.50" in said(house, "the-night")
    assert "grey is 1,000" in said(house, "the-game")
    assert "score 5 and 3," in said(house, "the-end")
    pub = open_book("pub")
    deep = replace(pub.format.structure, starting_chips=10_000)
    assert "begins with 10,000 chips" in said(topics(pub, deep), "the-game")


def test_the_page_and_the_api_narrow_alike(league, browse, as_visitor):
    page = browse().get(reverse("rules-of-play", args=[league.pk]), {"q": "misdeal"})
    assert [topic.key for topic in page.context["topics"]] == ["misdeals"]
    assert "5,000 / 10,000" in page.text
    path = f"leagues/{league.pk}/rules-of-play/?search=misdeal"
    assert as_visitor.column(path, "key") == ["misdeals"]
