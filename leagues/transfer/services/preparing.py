"""A draft import: its files, and the organiser's answers about them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues.entry.services import memory, uploads
from leagues.models import Game, League
from leagues.models.drafts import File
from leagues.models.imports import Import
from leagues.queries.names import people_of
from leagues.rules.games import HISTORY
from leagues.rules.matching import SOMEONE_NEW
from leagues.rules.weeks import YEARS
from leagues.services.locking import lock_one, read_again
from leagues.sheets import refusals, workbooks
from leagues.sheets.limits import MAX_BYTES
from leagues.sheets.proposal import Proposal, ReadOptions
from leagues.transfer.rules.calendar import Dates
from leagues.transfer.rules.manifest import Manifest, read_manifest
from leagues.transfer.services import ASKED
from leagues.transfer.services.exported import check_details
from leagues.transfer.services.reviewing import dates_of, manifest_of, match_import, review_import
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Override, Problem, Refused, refuse_if
from scoring.books import SCHEMES
from scoring.scheme import Feature

MAX_FILES = 100
MAX_UNFINISHED = 10
LIFETIME = timedelta(days=14)
PUBLISHED_ALREADY = Problem(
    "published_already", "This import has been published, so it cannot be changed.", conflict=True
)


def start_import(
    league: League, files: Sequence[File], *, actor: User, options: ReadOptions | None = None
) -> Import:
    if len(files) > MAX_FILES:
        detail = f"Send at most {MAX_FILES} files at once, and the rest afterwards."
        raise Refused(Problem("too_many_files", detail, "files"))
    if sum(len(data) for _, data in files) > MAX_BYTES:
        raise refusals.too_large()
    import_ = Import(league=league, author=actor, file_names=[name for name, _ in files])
    import_.stated = msgspec.to_builtins(_manifest(league, files))
    reading = uploads.first_reading(league, files, options or ReadOptions(), features_of(import_))
    _checked(reading, import_).copy_to(import_)
    with transaction.atomic():
        lock_one(League.objects.all(), league.pk)
        drafts = league.imports.filter(state=Import.State.DRAFT)
        drafts.filter(nothing_new=True, author=actor).delete()
        if drafts.filter(nothing_new=False).count() >= MAX_UNFINISHED:
            detail = f"There are {MAX_UNFINISHED} unfinished imports. Finish one, or throw it away."
            raise Refused(Problem("too_many_imports", detail, conflict=True))
        import_.save()
    return _noting_if_nothing_new(import_)


def reread_import(import_: Import, options: ReadOptions) -> Import:
    """Read its files again in another way. The league remembers any layout or columns."""
    refuse_unless_draft(import_)
    reading = uploads.read(import_.league, import_.files, options, features_of(import_))
    reading = _checked(reading, import_)
    with transaction.atomic():
        import_ = _locked_draft(import_)
        memory.remember(import_.league, import_.read_options, options, reading.proposal)
        reading.copy_to(import_)
        import_.save()
    return _noting_if_nothing_new(import_)


def answer_names(
    import_: Import, answers: Mapping[str, str], *, others_are_new: bool = False
) -> Import:
    """`answers` maps a name's key to a player's id, a newcomer's stand-in, or `SOMEONE_NEW`."""
    return _noting_if_nothing_new(_save_answers(import_, answers, others_are_new=others_are_new))


@transaction.atomic
def _save_answers(import_: Import, answers: Mapping[str, str], *, others_are_new: bool) -> Import:
    import_ = _locked_draft(import_)
    people, proposal = people_of(import_.league), import_.proposal
    given = {**import_.answers, **answers}
    matching = match_import(proposal, manifest_of(import_), people, given)
    import_.answers = {key: given[key] for key in matching.players if key in given}
    if others_are_new:
        import_.answers |= {each.key: SOMEONE_NEW for each in matching.unanswered}
        # One more newcomer may be what a later name resembles.
        import_.answers = dict.fromkeys(matching.players, SOMEONE_NEW) | import_.answers
    import_.save(update_fields=["answers"])
    return import_


def choose_dates(import_: Import, dates: Dates) -> Import:
    chosen = {"season_starts": dates.season_starts, "first_nights": dates.first_nights.values()}
    refuse_if(
        Problem("invalid", f"{day(each)} cannot be in the right year. Check the date.", attr)
        for attr, days in chosen.items()
        for each in days
        if each.year not in YEARS
    )
    with transaction.atomic():
        import_ = _locked_draft(import_)
        if dates == dates_of(import_):
            return import_
        import_.chosen_dates = msgspec.to_builtins(dates)
        import_.save(update_fields=["chosen_dates"])
    return _noting_if_nothing_new(import_)


@transaction.atomic
def ask_head_office(import_: Import, *, actor: User) -> Import:
    """In a league that feeds finals, history and seasons are head office's to add."""
    import_ = _locked_draft(import_)
    if not import_.league.feeds_finals:
        detail = "This league's organisers can publish the import themselves."
        raise Refused(Problem("not_needed", detail, conflict=True))
    if not import_.asked_at:
        import_.asked_at = import_.saved_at = timezone.now()
        import_.save(update_fields=["asked_at", "saved_at"])
        ASKED.record(actor, league=import_.league)
    return import_


@transaction.atomic
def discard_import(import_: Import) -> None:
    _locked_draft(import_).delete()


def clear_old_imports() -> int:
    unfinished = Import.objects.filter(state=Import.State.DRAFT)
    return unfinished.filter(saved_at__lt=timezone.now() - LIFETIME).delete()[0]


def features_of(import_: Import) -> frozenset[Feature]:
    """The features of the league's book, and of the earlier seasons in an exported file."""
    earlier = (season.book.features for season in manifest_of(import_).seasons)
    return import_.league.book.features.union(*earlier)


def refuse_unless_draft(import_: Import) -> None:
    if import_.state != Import.State.DRAFT:
        raise Refused(PUBLISHED_ALREADY)


def refuse_if_busy(league: League) -> None:
    if league.imports.filter(state__in=Import.IN_PROGRESS).exists():
        detail = "Another import is running in this league. Wait for it, then check this again."
        raise Refused(Problem("import_running", detail, conflict=True))


def lock_import(import_: Import) -> Import:
    """An import is guarded by its league's lock."""
    league = lock_one(League.objects.select_related("venue"), import_.league_id)
    return read_again(league.imports.all(), import_.pk)


def _locked_draft(import_: Import) -> Import:
    import_ = lock_import(import_)
    refuse_unless_draft(import_)
    return import_


def _noting_if_nothing_new(import_: Import) -> Import:
    """Such a draft can still be read in another way, but it is not unfinished."""
    if Game.objects.filter(season__league=import_.league).exists():
        review = review_import(import_, Override(frozenset({HISTORY}), ""))
        import_.nothing_new = review.has_nothing_to_do
        draft = Import.objects.filter(pk=import_.pk, state=Import.State.DRAFT)
        draft.update(nothing_new=import_.nothing_new)
    return import_


def _checked(reading: uploads.FileReading, import_: Import) -> uploads.FileReading:
    def check(proposal: Proposal) -> Proposal:
        # Refuses a flood of new names while there is still a form to say so on.
        match_import(proposal, manifest_of(import_), people_of(import_.league), {})
        return proposal

    return reading.checked(check)


def _manifest(league: League, files: Sequence[File]) -> Manifest:
    if len(files) > 1 or not files[0][1].startswith(workbooks.SIGNATURES):
        return Manifest()
    manifest = read_manifest(workbooks.workbook_sheets(files[0][1]))
    if manifest.next_season and (rules := manifest.next_season.rules) != league.rules:
        detail = (
            f"This league plays by {SCHEMES[league.rules].title}, and the workbook's by "
            f"{SCHEMES[rules].title}. Start a league with that rule book, and import it there."
        )
        raise Refused(Problem("other_book", detail))
    check_details(league, manifest)
    return manifest
