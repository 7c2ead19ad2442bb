import re
from io import StringIO

import pytest
from celery import shared_task
from django.core.management import CommandError, call_command
from knox.auth import TokenAuthentication

from leagues.models import Week
from pubpoker.accounts.invitations import invited_user
from pubpoker.accounts.models import User
from pubpoker.outbox.models import Mail

pytestmark = pytest.mark.django_db


def run(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue().splitlines()


def holder_of(token):
    return TokenAuthentication().authenticate_credentials(token.encode())[0]


@shared_task
def broken_job():
    raise RuntimeError("The disk is full")


def test_token_makes_an_ordinary_account_and_invites_nobody():
    user = holder_of(run("token", "Ada@Example.com")[-1])
    assert (user.email, user.is_head_office) == ("ada@example.com", False)
    assert not Mail.objects.exists()


def test_an_admin_token_promotes_the_account_and_leaves_its_other_tokens_working():
    first = run("token", "ada@example.com")[-1]
    second = run("token", "ada@example.com", "--admin")[-1]
    assert holder_of(first) == holder_of(second)
    assert holder_of(run("token", "ada@example.com")[-1]).is_head_office
    assert not Mail.objects.exists()


def test_a_token_does_not_expire(clock):
    token = run("token", "ada@example.com")[-1]
    clock("2047-01-01 00:00")
    assert holder_of(token).email == "ada@example.com"


@pytest.mark.parametrize("command", ["token", "invite"])
@pytest.mark.parametrize(
    "address", ["", "ada", "ada@", "a b@example.com", "a" * 250 + "@example.com"]
)
def test_a_bad_address_makes_no_account(command, address):
    with pytest.raises(CommandError, match="is not an e-mail address"):
        run(command, address)
    assert not User.objects.exists()


def test_invite_lets_someone_who_is_locked_out_back_in(client, owner):
    client.force_login(owner)
    link = run("invite", owner.email)[-1]
    user = invited_user(link.rstrip("/").rpartition("/")[2])
    assert user == owner
    assert user.is_head_office


@pytest.mark.parametrize("argument", ["--port=0", "--port=65536", "--port=web", "--workers=0"])
def test_serve_refuses_a_number_that_cannot_work(argument):
    with pytest.raises(CommandError, match="is not a whole number from 1"):
        run("serve", argument)


def test_sweep_says_what_it_did_and_has_nothing_to_do_the_second_time(season, clock, settings):
    clock("2027-02-08 12:00")
    assert run("sweep")[0] == "sweep-weeks: 1 voided, 1 reminded"
    assert season.weeks.get(number=1).outcome == Week.Outcome.VOID
    again = run("sweep")
    assert [line.partition(":")[0] for line in again] == list(settings.CELERY_BEAT_SCHEDULE)
    assert set(re.findall(r"\d+", "".join(again))) == {"0"}


def test_sweep_runs_the_other_jobs_when_one_fails_and_then_fails_itself(season, clock, settings):
    broken = {"task": f"{__name__}.broken_job", "schedule": 60}
    settings.CELERY_BEAT_SCHEDULE = {"broken": broken, **settings.CELERY_BEAT_SCHEDULE}
    clock("2027-02-08 12:00")
    with pytest.raises(CommandError, match="Could not finish broken"):
        run("sweep")
    assert season.weeks.get(number=1).outcome == Week.Outcome.VOID
