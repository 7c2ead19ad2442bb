from dataclasses import replace

import pytest

from leagues.rules.matching import match_names
from leagues.rules.people import Person, told_apart
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from tests.build import TUESDAY
from tests.leagues.steps import refused, typed

ADA, DAVE, OTHER_DAVE = (
    Person("a", "Ada Quill"),
    Person("d", "Dave Smith"),
    Person("e", "Dave Smith"),
)


def ids(matching, game):
    return [finish.player for finish in matching.entry(game).result.finishes]


def newcomers(matching):
    return [person.name for person in matching.newcomers]


def test_case_accents_and_spacing_make_no_new_name():
    game = typed("ADA  quill", None, "Davé Smith")
    matching = match_names([game], [ADA, DAVE], {})
    assert ids(matching, game) == ["a", None, "d"]
    assert matching.questions == matching.newcomers == ()


@pytest.mark.parametrize("slip", ["Dave Smtih", "Dave S", "Dave", "Smith Dave"])
def test_a_near_match_is_a_question_and_neither_matched_nor_new(slip):
    game = typed(slip, "Ada Quill")
    matching = match_names([game], [ADA, DAVE], {})
    assert [(each.name, each.suggestions) for each in matching.unanswered] == [(slip, (DAVE,))]
    assert "d" not in ids(matching, game)
    assert newcomers(matching) == []


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("Ian Woo", "Ian Wu"),
        ("Amy Li", "Amy Lee"),
        ("Bethany Morgan", "Beth Morgan"),
        ("E Stone", "Emma Stone"),
        ("E. Stone", "Emma Stone"),
        ("Stone", "Emma Stone"),
        ("David Hall", "Dave Hall"),
        ("Bob Hall", "Robert Hall"),
        ("Mike", "Michael Hall"),
        ("Thomas B", "Tom Brown"),
        ("Steven Fry", "Stephen Fry"),
        ("Mary Jane Hall", "Mary Hall"),
        ("Jon Smyth", "John Smith"),
    ],
)
def test_another_form_of_a_name_is_a_question(written, known):
    person = Person("p", known)
    [question] = match_names([typed(written)], [ADA, person], {}).unanswered
    assert question.suggestions == (person,)


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("Dan Cole", "Sam Cole"),
        ("Dan Coleman", "Sam Coleman"),
        ("Amy Johnson", "Ann Johnson"),
        ("Jane Smith", "John Smith"),
        ("Dave Jones", "Dave Smith"),
        ("Daniel Cole", "Dan Coleman"),
        ("E Stone", "Emma Hall"),
        ("D Hall", "Dave"),
        ("Ian Wu", "Ian Ng"),
        ("Neil", "Ciarán O'Neill"),
    ],
)
def test_ordinary_different_names_raise_no_question(written, known):
    matching = match_names([typed(written)], [Person("p", known)], {})
    assert (matching.questions, newcomers(matching)) == ((), [written])


@pytest.mark.parametrize(
    ("answer", "player", "new", "open_questions"),
    [
        ("d", "d", [], 0),
        ("new", "new:dave smtih", ["Dave Smtih"], 0),
        ("a", "a", [], 0),
        ("nobody", "new:dave smtih", [], 1),
    ],
)
def test_only_a_player_or_someone_new_settles_a_question(answer, player, new, open_questions):
    game = typed("Dave Smtih")
    matching = match_names([game], [ADA, DAVE], {"dave smtih": answer})
    assert ids(matching, game) == [player]
    assert (newcomers(matching), len(matching.unanswered)) == (new, open_questions)


def test_a_name_that_two_players_share_is_a_question():
    [question] = match_names([typed("Dave Smith")], [DAVE, OTHER_DAVE], {}).unanswered
    assert question.suggestions == (DAVE, OTHER_DAVE)


def test_someone_who_is_already_in_the_game_is_not_suggested():
    picked = ProposedGame(TUESDAY, (Line(None, 1, player="d"), Line("Dave Smyth", 2)))
    for game in (picked, typed("Dave Smith", "Dave Smyth")):
        matching = match_names([game], [DAVE], {})
        assert (matching.questions, newcomers(matching)) == ((), ["Dave Smyth"])


def test_a_slip_of_a_new_name_in_another_game_is_the_one_asked_about():
    games = [typed("Noor Hadid"), typed("Noor Haddad"), typed("Noor Haddad")]
    [question] = match_names(games, [], {}).unanswered
    assert (question.name, question.suggestions[0].name) == ("Noor Hadid", "Noor Haddad")

    matching = match_names(games, [], {question.key: question.suggestions[0].id})
    assert newcomers(matching) == ["Noor Haddad"]
    assert ids(matching, games[0]) == ids(matching, games[1])


def test_one_answer_never_turns_another_name_into_a_new_player():
    game = typed("Dave Smtih", "Dave Smyth")
    matching = match_names([game], [DAVE], {"dave smtih": "d", "dave smyth": "d"})
    assert (ids(matching, game), newcomers(matching)) == (["d", "d"], [])


def test_a_name_that_was_said_to_be_another_is_asked_again_when_that_one_changes():
    games = [typed("Dave Smtih"), typed("Dave Smtihson")]
    answers = {"dave smtih": "d", "dave smtihson": "new:dave smtih"}
    matching = match_names(games, [DAVE], answers)
    assert newcomers(matching) == []
    assert [each.suggestions for each in matching.unanswered] == [(DAVE,)]


def test_a_flood_of_new_names_is_refused():
    with refused("too_many_players"):
        match_names([typed(f"Player {number}") for number in range(1001)], [], {})


COLIN = Person("c", "Colin Price", aliases=("Big Col",))


def test_an_alias_is_its_player_with_no_question():
    game = typed("big col")
    matching = match_names([game], [ADA, COLIN], {})
    assert (ids(matching, game), matching.questions) == (["c"], ())


def test_an_alias_beside_its_own_player_is_asked_about():
    game = typed("Big Col", "Colin Price")
    [question] = match_names([game], [COLIN], {}).unanswered
    assert (question.name, question.suggestions) == ("Big Col", (COLIN,))
    assert ids(match_names([game], [COLIN], {"big col": "new"}), game) == ["new:big col", "c"]


def test_one_players_short_name_raises_no_question_about_another_full_name():
    matching = match_names([typed("Dave Jones")], [replace(DAVE, aliases=("Dave",))], {})
    assert (matching.questions, newcomers(matching)) == ((), ["Dave Jones"])


def test_an_answer_is_not_remembered_if_the_name_fits_a_newcomer_too():
    games = [typed("Dave"), typed("Dave Jones")]
    assert match_names(games, [DAVE], {"dave": "d"}).to_remember({}) == {}


def test_a_re_entry_under_an_alias_keeps_the_best_place_and_its_knockouts():
    lines = (
        Line("Big Col", 1),
        Line("Ada Quill", 2, knocked_out_by=0),
        Line("Colin Price", 3, knocked_out_by=1),
        Line("Zed Young", 4, knocked_out_by=2),
    )
    proposal = Proposal((ProposedGame(TUESDAY, lines, re_entries=True),))
    matching = match_names(proposal.games, [ADA, COLIN], {})
    [game] = matching.without_re_entries(proposal).games
    finishes = matching.entry(game).result.finishes
    assert [(each.player, each.place, each.knocked_out_by) for each in finishes] == [
        ("c", 1, None),
        ("a", 2, "c"),
        ("new:zed young", 3, "c"),
    ]


def test_with_re_entries_a_slip_beside_its_player_is_asked_about():
    game = replace(typed("Dave Smith", "Dave Smtih"), re_entries=True)
    assert [each.suggestions for each in match_names([game], [DAVE], {}).unanswered] == [(DAVE,)]


def test_an_alias_that_is_also_a_players_name_is_asked_about():
    [question] = match_names([typed("Big Col")], [COLIN, Person("b", "Big Col")], {}).unanswered
    assert {person.id for person in question.suggestions} == {"b", "c"}


def test_a_nickname_is_asked_about_and_its_answer_can_be_remembered():
    roster, games = [ADA, Person("c", "Colin Price")], [typed("Big Col")]
    [question] = match_names(games, roster, {}).unanswered
    assert [person.id for person in question.suggestions] == ["c"]
    assert match_names(games, roster, {"big col": "c"}).to_remember({}) == {"Big Col": "c"}


def test_a_new_name_can_be_said_to_be_a_later_newcomer():
    games = [typed("The Fox"), typed("Zed Young")]
    matching = match_names(games, [], {"the fox": "new:zed young"})
    assert [person.name for person in matching.newcomers] == ["Zed Young"]
    assert matching.to_remember({"new:zed young": "z"}) == {"The Fox": "z"}


def test_a_namesake_is_picked_by_their_label():
    roster = told_apart([Person("1", "Tom B"), Person("2", "Tom B", note="the plumber")])
    game = typed("Tom B (the plumber)", "Tom B (1)")
    assert ids(match_names([game], roster, {}), game) == ["2", "1"]
    assert len(match_names([typed("Tom B")], roster, {}).unanswered) == 1
