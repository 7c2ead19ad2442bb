"""The steps between preview and publishing that a season's draft and a final's share."""

from collections.abc import Iterable, Mapping

from leagues.models.drafts import BaseDraft
from leagues.rules.matching import Question
from pubpoker.shared.problems import Problem, Refused

NO_GAMES = Problem("no_games", "There is no result here. List the players in finishing order.")


def question_field(key: str) -> str:
    return f"who:{key}"


def answer_questions(draft: BaseDraft, answers: Mapping[str, str]) -> None:
    draft.answers = {**draft.answers, **answers}
    stored = type(draft)._default_manager.filter(draft.UNPUBLISHED, pk=draft.pk)
    stored.update(answers=draft.answers)


def unanswered_problems(questions: Iterable[Question]) -> list[Problem]:
    return [
        Problem("unanswered", f"Say who “{each.name}” is.", question_field(each.key))
        for each in questions
        if each.answer is None
    ]


def refuse_if_changed(locked: BaseDraft, previewed: BaseDraft, seen: str) -> None:
    """Another tab may have replaced the draft since the page that sent the fingerprint `seen`."""
    if seen != locked.fingerprint or previewed.answers != locked.answers:
        detail = "This draft has changed since you looked at it. Check it again, then publish."
        raise Refused(Problem("stale_version", detail, conflict=True))
