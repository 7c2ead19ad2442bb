from django.urls import reverse

from tests.finals.stages import award, words


def test_a_start_time_names_the_zone_of_its_place(regional, november, pubs, office, browse):
    award(regional, office)
    desk, vegas = browse(office), regional.championship.finals.get(kind="vegas")
    for final, zone in ((regional, "BST"), (november, "GMT"), (vegas, "PDT")):
        assert f"12:00 {zone}" in words(desk.get(final.get_absolute_url()))
    league = pubs[0].season.league
    assert "12:00 BST" in words(desk.get(reverse("qualifiers", args=[league.pk])))
