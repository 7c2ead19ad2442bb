"""What a league's own scheme refuses: in a result, and in its own formula."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from pubpoker.shared.phrases import counted, money, ordinal, points
from pubpoker.shared.problems import Problem, Refused
from scoring.custom.parameters import (
    HUNDREDTH,
    MAX_LABEL,
    MAX_POINTS,
    CustomParameters,
    features,
    in_hundredths,
)
from scoring.custom.points import Failure, score_game
from scoring.formula.compiling import compile_formula
from scoring.formula.inputs import NEED_MONEY
from scoring.formula.parsing import FormulaError
from scoring.knockouts import check_knockouts, knockout_counts, knockouts_phrase, without_collector
from scoring.money import MAX_PRIZE, MAX_REBUYS, balance
from scoring.results import Finish, Result
from scoring.scheme import Fault, Feature, Submission

FORMULA_FAILED = "formula_failed"
OTHER_BONUS = "other_bonus"
BAD_DEAL = "deal_does_not_add_up"
MAX_KNOCKOUTS = 9999
MAX_WEIGHT = 100
TRIAL_FIELDS = (6, 9, 10, 16, 27)
"""Usual sizes only: a sound formula may have no answer for three players, or for 300."""


class BadFormula(Refused):
    """A refusal that also says which term is at fault, and where, for an editor to mark."""

    def __init__(self, failure: Failure, case: str = "") -> None:
        detail = f"formula: {failure.cause} {case}".strip()
        super().__init__(Problem("invalid", detail, "formula"))
        self.complaint, self.case = failure.error.complaint, case
        self.label, self.start, self.end = failure.label, failure.error.start, failure.error.end


def try_out(parameters: CustomParameters, fields: Iterable[int] = TRIAL_FIELDS) -> None:
    """Raises `BadFormula` unless the formula scores every place in games of these sizes."""
    for label, text in parameters.expressions:
        try:
            compile_formula(text)
        except FormulaError as error:
            raise BadFormula(Failure(0, error, label, text)) from error
    if not parameters.terms:
        return
    for size in sorted({max(size, parameters.min_players) for size in fields}):
        for game in _trial_games(size, features(parameters)):
            if failures := score_game(game, parameters)[1]:
                case = f"It fails for {ordinal(failures[0].index + 1)} of {size} players."
                if not parameters.has_money and parameters.reads & NEED_MONEY:
                    case += " With no buy-in, every amount of money is 0."
                raise BadFormula(failures[0], case)


def check(submission: Submission, parameters: CustomParameters) -> Iterator[Fault]:
    result, wanted = submission.result, features(parameters)
    yield from check_knockouts(submission)
    out_of_range = list(_out_of_range(submission))
    yield from out_of_range
    if out_of_range:
        return
    yield from _check_purchases(submission, parameters, wanted)
    if parameters.no_other_bonuses and not result.history:
        yield from _other_bonuses(submission, parameters)
    if Feature.KNOCKOUTS in wanted:
        yield from _check_knockout_counts(submission, parameters)
    if result.has_own_prizes:
        yield from _check_prizes(result, parameters)
    if all(1 <= (each.place or 0) <= len(result.finishes) for each in result.finishes):
        for failure in score_game(result, parameters)[1][:5]:
            detail = f"{submission.names[failure.index]} cannot be scored. {failure.cause}"
            yield Fault(FORMULA_FAILED, detail, failure.index)


def _trial_games(size: int, wanted: set[Feature]) -> Iterator[Result]:
    """A quiet game, and one in which everyone bought what they could and took someone out."""
    places = range(1, size + 1)
    yield Result(None, tuple(Finish(str(place), place) for place in places))
    rebuys, addons = int(Feature.REBUYS in wanted), int(Feature.ADDONS in wanted)
    busy = (
        Finish(str(n), n, rebuys=rebuys, addons=addons, knockouts=Decimal(n < size), chips=size - n)
        for n in places
    )
    yield Result(None, tuple(busy))


def _out_of_range(submission: Submission) -> Iterator[Fault]:
    result = submission.result
    if not in_hundredths(result.weight, HUNDREDTH, MAX_WEIGHT):
        detail = (
            f"A game's weight is from {HUNDREDTH} to {MAX_WEIGHT}, such as 2 for double points."
        )
        yield Fault("bad_weight", detail, attr="weight")
    if len(result.title) > MAX_LABEL:
        yield Fault("bad_title", f"A title has at most {MAX_LABEL} characters.", attr="title")
    for index, (each, name) in enumerate(zip(result.finishes, submission.names, strict=True)):
        if not (0 <= each.rebuys <= MAX_REBUYS and 0 <= each.addons <= MAX_REBUYS):
            detail = f"{name} can have from 0 to {MAX_REBUYS} rebuys, and the same of add-ons."
            yield Fault("bad_count", detail, index)
        if each.knockouts and not in_hundredths(each.knockouts, 0, MAX_KNOCKOUTS):
            detail = f"give {name} a count of knockouts such as 2, or 2.5 if one was shared."
            yield Fault("bad_knockouts", detail, index)
        if not in_hundredths(each.bonus, -MAX_POINTS, MAX_POINTS):
            detail = f"a bonus is at most {MAX_POINTS:,} points either way, to two decimal places."
            yield Fault("bad_bonus", detail, index)
        if len(each.bonus_label) > MAX_LABEL:
            yield Fault("bad_bonus", f"a bonus's label has at most {MAX_LABEL} characters.", index)
        if not 0 <= (each.prize_pence or 0) <= MAX_PRIZE:
            yield Fault("bad_prize", f"{name} cannot have won that. Check the amount.", index)


def _other_bonuses(submission: Submission, parameters: CustomParameters) -> Iterator[Fault]:
    result, allowed = submission.result, "has no bonuses or penalties"
    if parameters.set_bonus:
        allowed = f"gives only {points(parameters.set_bonus)} for {parameters.set_bonus_for}"
    cure = "Take it off, or ask head office." if parameters.weekly else "Take it off."
    if result.weight != 1:
        detail = f"This game counts × {points(result.weight)}, but all count the same. {cure}"
        yield Fault(OTHER_BONUS, detail, attr="weight")
    for index, (each, name) in enumerate(zip(result.finishes, submission.names, strict=True)):
        if each.bonus not in (0, parameters.set_bonus):
            detail = f"{name} has a bonus of {points(each.bonus)}, but this season {allowed}."
            yield Fault(OTHER_BONUS, f"{detail} {cure}", index)


def _check_purchases(
    submission: Submission, parameters: CustomParameters, wanted: set[Feature]
) -> Iterator[Fault]:
    """History may have been played under other rules, so there these only warn, if they matter."""
    result, rules = submission.result, parameters.money
    for field, noun, feature, most in (
        ("rebuys", "rebuy", Feature.REBUYS, rules.max_rebuys),
        ("addons", "add-on", Feature.ADDONS, rules.max_addons),
    ):
        for index, name in enumerate(submission.names):
            count = getattr(result.finishes[index], field)
            has = f"{name} has {counted(count, noun)}"
            if count and feature not in wanted and (parameters.has_money or not result.history):
                detail = f"{has}, but this season has no {noun}s. Allow them in the rules first."
                yield Fault(f"no_{field}", detail, index, is_warning=result.history)
                break
            if most and count > most:
                detail = f"{has}, and this season allows {most}."
                yield Fault(f"too_many_{field}", detail, index, is_warning=result.history)


def _check_knockout_counts(submission: Submission, parameters: CustomParameters) -> Iterator[Fault]:
    result, bounty = submission.result, parameters.money.bounty_pence
    if all(each.knockouts is None for each in result.finishes):
        if names := without_collector(submission):
            effect = "the winner takes the bounty" if bounty else "nobody scores for that"
            detail = f"Nothing says who knocked out {names}, so {effect}."
            yield Fault("no_collector", detail, is_warning=True)
        return
    exits = len(result.finishes) - 1 + sum(each.rebuys for each in result.finishes)
    if (total := sum(knockout_counts(result))) > exits:
        detail = f"There are {knockouts_phrase(total)}, and only {counted(exits, 'exit')}."
        excused = result.history and not bounty
        yield Fault("too_many_knockouts", f"{detail} Check the counts.", is_warning=excused)


def _check_prizes(result: Result, parameters: CustomParameters) -> Iterator[Fault]:
    if not parameters.has_money:
        detail = "This season records no money. Leave the prizes out, or give it a buy-in."
        yield Fault("no_money", detail)
        return
    game = balance(result, parameters.money)
    given = sum(each.prize_pence for each in game.accounts)
    if given != game.pool_pence:
        amounts = (given, game.pool_pence, abs(given - game.pool_pence))
        paid, pool, gap = (money(each, parameters.currency) for each in amounts)
        side = "more" if given > game.pool_pence else "less"
        detail = f"{paid}, which is {gap} {side} than the prize pool of {pool}."
        if result.deal:
            yield Fault(BAD_DEAL, f"The deal pays {detail}")
        else:
            yield Fault("prizes_differ", f"The prizes come to {detail}", is_warning=True)
