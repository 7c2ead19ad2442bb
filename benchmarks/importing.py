"""How the time to import a file grows from 5,000 placings to 50,000, and the memory that it takes.

.venv/bin/python -m benchmarks.importing
"""

import resource
import statistics
import time
from datetime import date, timedelta
from random import Random

import benchmarks.throwaway  # noqa: F401

# isort: split

from django.db import transaction

from leagues.models import Import
from leagues.services import league_admin
from leagues.transfer.services.preparing import start_import
from leagues.transfer.services.publishing import AS_HISTORY, publish_import
from leagues.transfer.services.running import take_step
from pubpoker.accounts.models import User
from pubpoker.demo.names import people
from pubpoker.shared.problems import Override

FEW, MANY, FIELD, PAIRS = 5_000, 50_000, 50, 3


def file_of(placings: int) -> bytes:
    random, first = Random(1), date(2005, 1, 4)
    names = people(FIELD + 10, random)
    rows = (
        f"{first + timedelta(weeks=week)},{place},{name}"
        for week in range(placings // FIELD)
        for place, name in enumerate(random.sample(names, FIELD), 1)
    )
    return "\n".join(["Date,Place,Player", *rows]).encode()


@transaction.atomic
def seconds_to_import(placings: int, actor: User) -> float:
    """From the file's bytes to every season's standings."""
    league, data = league_admin.add_league(actor=actor, name="Old", rules="pub"), file_of(placings)
    started = time.process_time()
    import_ = start_import(league, [("history.csv", data)], actor=actor)
    history = Override(AS_HISTORY, "Measured")
    import_ = publish_import(import_, actor=actor, adult=True, override=history)
    while import_.state == Import.State.RUNNING:
        import_ = take_step(import_)
    seconds = time.process_time() - started
    if import_.games_added != placings // FIELD:
        raise RuntimeError("Not every game was imported.")
    transaction.set_rollback(True)
    return seconds


def main() -> None:
    actor = User.objects.create_user("office@example.com", is_head_office=True)
    pairs = [[seconds_to_import(each, actor) for each in (FEW, MANY)] for _ in range(PAIRS)]
    ratios = [many / few for few, many in pairs]
    print(
        f"{MANY // FEW} times the placings took {statistics.median(ratios):.1f} times as long "
        f"(median of {PAIRS} pairs, from {min(ratios):.1f} to {max(ratios):.1f}; the larger took "
        f"{statistics.median(many for _, many in pairs):.0f} s). Peak memory was "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB."
    )


if __name__ == "__main__":
    main()
