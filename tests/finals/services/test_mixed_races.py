"""Uploads, corrections, merges, the sweep and answers, all at once and on shared players."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection

from finals.models import Offer
from finals.services import answers, qualifying
from finals.services.sweep import sweep_offers
from leagues.identity.services import merges
from leagues.models import Game, Player, Season, Week
from leagues.office.services.rounds import open_round
from leagues.services import corrections, games, roster
from leagues.services.sweep import sweep_weeks
from pubpoker.shared.problems import Refused
from tests.build import add_players, entry, override

TURNS = 12


@pytest.mark.django_db(transaction=True)
def test_no_mix_of_rivals_deadlocks_or_leaves_a_wrong_figure(pubs, regional, office, clock, caplog):
    Week.objects.filter(games=None).update(outcome="rest")
    qualifying.award_seats([regional], actor=office, override=override("too_few_games"))
    summer, _ = open_round(actor=office, name="Summer", starts_on=date(2027, 3, 29))
    travellers = [pub.players[0] for pub in pubs]
    for pub in pubs:
        for player in travellers:
            roster.put_on_roster(pub.season.league, player, actor=office)
    clock("2027-05-10 12:00")
    done = set()

    def upload(random):
        season = random.choice(Season.objects.filter(round=summer))
        played_on = summer.starts_on + timedelta(weeks=random.randrange(6))
        games.publish_game(season, entry(random.sample(travellers, 4), played_on), actor=office)

    def correct(random):
        game = random.choice(Game.objects.filter(status="published"))
        order = list(Player.objects.filter(roster_entries__placings__game=game))
        result = entry(random.sample(order, len(order)), game.played_on)
        corrections.correct_game(game, result, actor=office, version=game.version, reason="Mended")

    def merge(random):
        league = random.choice(pubs).season.league
        (twin,) = add_players(league, office, [f"Twin {random.random()}"])
        merges.merge_players(random.choice(travellers), twin, actor=office)

    def sweep(random):
        sweep_weeks()
        sweep_offers()

    def answer(random):
        offer = random.choice(Offer.objects.all())
        random.choice([answers.accept_offer, answers.decline_offer])(offer, actor=None)

    def keep_at(work, seed):
        random = Random(seed)
        try:
            for _ in range(TURNS):
                with suppress(Refused):
                    work(random)
                    done.add(work)
        finally:
            connection.close()

    rivals = [upload, upload, correct, correct, merge, sweep, answer, answer]
    with ThreadPoolExecutor(len(rivals)) as threads:
        list(threads.map(keep_at, rivals, range(len(rivals))))
    assert done == set(rivals)
    assert caplog.records == []  # The sweeps log a failure and carry on.
    call_command("verify", stdout=StringIO())
