"""Who each typed name is. Nobody is matched or created on a guess."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from leagues.rules.games import Entry
from leagues.rules.people import Person
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Line, ProposedGame
from leagues.sheets.similarity import similar_keys
from pubpoker.problems import Problem, Refused

SOMEONE_NEW = "new"
MAX_SUGGESTIONS = 5
EPITHETS = frozenset({"big", "little", "wee", "old", "young", "tall", "lucky", "mad", "uncle"})


@dataclass(frozen=True)
class Question:
    """Is `name` one of these people, or someone new?"""

    key: str
    name: str
    suggestions: tuple[Person, ...]
    answer: str | None


@dataclass(frozen=True)
class Matching:
    players: Mapping[str, str]
    """Name key → player id. Newcomers and open questions have a stand-in id."""
    newcomers: tuple[Person, ...]
    questions: tuple[Question, ...]

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if question.answer is None]

    @property
    def stand_ins(self) -> list[Person]:
        undecided = [Person(_stand_in(each.key), each.name) for each in self.unanswered]
        return [*self.newcomers, *undecided]

    def answered(self, created: Mapping[str, str]) -> dict[str, str]:
        """Each name that was asked about, as written → the id of whoever it turned out to be."""
        return {
            each.name: created.get(each.answer, each.answer)
            for each in self.questions
            if each.answer and each.answer != SOMEONE_NEW
        }

    def entry(self, game: ProposedGame, created: Mapping[str, str] | None = None) -> Entry:
        """The game with ids for names. `created` maps stand-ins to the players made for them."""

        def player(line: Line) -> str | None:
            if line.player or line.name is None:
                return line.player
            matched = self.players[name_key(line.name)]
            return (created or {}).get(matched, matched)

        result = game.as_result([player(line) for line in game.lines])
        return Entry(result, tuple(line.where for line in game.lines))


def match_names(
    games: Sequence[ProposedGame],
    roster: Sequence[Person],
    answers: Mapping[str, str],
    *,
    most_new: int = MAX_PLAYERS,
) -> Matching:
    """Match exact names and aliases, ask about near ones, and take the rest to be new.

    `answers` maps a name's key to `SOMEONE_NEW` or to a player's id. That may be anyone on the
    roster or a newcomer, so a name taken for new can be put right without being asked about.
    """
    by_id = {person.id: person for person in roster}
    known = _spellings_of(roster)
    spellings, games_of_name, games_of_player = _appearances(games)

    players: dict[str, str] = {}
    sure = {key: known[key][0] for key in spellings if len(known.get(key, ())) == 1}
    own = {key for key, person in sure.items() if key == name_key(person.name)}
    # Real names first: an alias beside its own player in one game must be someone else.
    for key, person in sorted(sure.items(), key=lambda pair: pair[0] not in own):
        if key in own or not games_of_player[person.id] & games_of_name[key]:
            players[key] = person.id
            games_of_player[person.id] |= games_of_name[key]
    # The commonest spelling goes first, so that it is the slip that gets asked about.
    doubtful = [key for key in spellings if key not in players]
    doubtful.sort(key=lambda key: -len(games_of_name[key]))
    # A name said to be another newcomer waits until that one has been added.
    doubtful.sort(key=lambda key: answers.get(key, "").startswith(_stand_in("")))
    if len(doubtful) > most_new:
        detail = f"One upload can add at most {most_new:,} new names, not {len(doubtful):,}."
        raise Refused(Problem("too_many_players", detail))

    newcomers: list[Person] = []
    questions: list[Question] = []
    for key in doubtful:
        alike = _alike(key, known)
        # Two names in one game are never one person.
        free = [person for person in alike if not games_of_player[person.id] & games_of_name[key]]
        suggestions = tuple(free[:MAX_SUGGESTIONS])
        picked = by_id.get(answers.get(key, ""))
        if picked and not games_of_player[picked.id] & games_of_name[key]:
            suggestions = tuple(dict.fromkeys([*suggestions, picked]))
        answer: str | None = SOMEONE_NEW
        if suggestions:
            allowed = {SOMEONE_NEW, *(person.id for person in suggestions)}
            answer = answers.get(key) if answers.get(key) in allowed else None
            questions.append(Question(key, spellings[key], suggestions, answer))
        players[key] = answer if answer and answer != SOMEONE_NEW else _stand_in(key)
        if answer == SOMEONE_NEW:
            newcomers.append(Person(players[key], spellings[key]))
            by_id[players[key]] = newcomers[-1]
            known[key].append(newcomers[-1])
            games_of_player[players[key]] |= games_of_name[key]
        else:
            # An answer adds a spelling and rules nobody out, or it could take away the
            # question about another name, which would then pass for new.
            known[key] += [person for person in suggestions if person.id == answer]
    return Matching(players, tuple(newcomers), tuple(questions))


def exactly(name: str, roster: Sequence[Person]) -> Person | None:
    """Whose name, label or alias this is, if it fits one person alone."""
    people = _spellings_of(roster)[name_key(name)]
    return people[0] if len(people) == 1 else None


def lookalikes(name: str, roster: Sequence[Person]) -> list[Person]:
    """Everyone who may be the person called `name`, closest first."""
    return _alike(name_key(name), _spellings_of(roster))


def _alike(key: str, known: Mapping[str, list[Person]]) -> list[Person]:
    near = [*similar_keys(key, known), *nicknamed(key, known)] if key.strip() else []
    return list(dict.fromkeys(person for each in (key, *near) for person in known.get(each, ())))


def nicknamed(key: str, known: Iterable[str]) -> list[str]:
    """Those of the `known` keys that a name such as "big col" may stand for."""
    epithet, _, rest = key.partition(" ")
    if epithet not in EPITHETS or len(rest) < 3:
        return []
    return [each for each in known if each.startswith(rest)]


def _spellings_of(roster: Sequence[Person]) -> defaultdict[str, list[Person]]:
    known: defaultdict[str, list[Person]] = defaultdict(list)
    for person in roster:
        for key in dict.fromkeys(map(name_key, (person.name, person.label, *person.aliases))):
            known[key].append(person)
    return known


def _stand_in(key: str) -> str:
    return f"new:{key}"


def _appearances(
    games: Sequence[ProposedGame],
) -> tuple[dict[str, str], defaultdict[str, set[int]], defaultdict[str, set[int]]]:
    """Each typed name's first spelling, its games, and the games of those picked by id."""
    spellings: dict[str, str] = {}
    games_of_name: defaultdict[str, set[int]] = defaultdict(set)
    games_of_player: defaultdict[str, set[int]] = defaultdict(set)
    for index, game in enumerate(games):
        for line in game.lines:
            if line.player:
                games_of_player[line.player].add(index)
            elif line.name is not None:
                key = name_key(line.name)
                spellings.setdefault(key, line.name)
                games_of_name[key].add(index)
    return spellings, games_of_name, games_of_player
