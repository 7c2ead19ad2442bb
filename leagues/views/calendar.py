"""Starting, moving and deleting seasons."""

from leagues.access import Power
from leagues.forms.leagues import SeasonForm
from leagues.models import League, Season
from leagues.queries.seasons import next_start
from leagues.services import calendar
from leagues.views.generic import LeagueFormView
from leagues.views.lookups import SEASONS
from leagues.views.organiser import manage_url
from pubpoker.shared.phrases import day

MOVING_CLEARS_WEEKS = (
    "It can move while it has no games. Moving it clears its rest weeks and extensions."
)


class StartSeason(LeagueFormView[League]):
    needs = Power.GOVERN
    title = "Start a season for {object.label}"
    intro = "To load a past season, give its first day here and then upload its results."
    button = "Start the season"
    back_name = "manage-league"

    def load(self) -> None:
        league = self.object
        initial = {"starts_on": next_start(league.seasons.all(), mondays=bool(league.book.weekly))}
        self.form = SeasonForm(self.data, initial=initial, book=league.book, is_new=True)
        if league.feeds_finals:
            self.intro += (
                " If the day falls in a round, the season joins it and its earlier weeks are rests."
            )

    def save(self, form: SeasonForm) -> Season:
        season = calendar.start_season(self.object, actor=self.actor, **form.cleaned_data)
        self.success_message = f"The season runs to {day(season.ends_on)}."
        return season


class MoveSeason(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.GOVERN
    title = "Move {object}"
    intro = "Its dates can change as long as they hold all its games."
    button = "Move the season"

    def load(self) -> None:
        season = self.object
        ends_on = None if season.open_ended else season.ends_on
        initial = {"starts_on": season.joined_on, "ends_on": ends_on}
        self.form = SeasonForm(self.data, initial=initial, book=season.book, is_new=False)
        self.back = manage_url(season.league)
        if season.book.weekly:
            self.intro = MOVING_CLEARS_WEEKS

    def save(self, form: SeasonForm) -> Season:
        season = calendar.move_season(self.object, actor=self.actor, **form.cleaned_data)
        dates = f"{day(season.joined_on)} to {day(season.ends_on)}"
        self.success_message = f"The season runs from {dates}."
        return season


class DeleteSeason(LeagueFormView[Season]):
    queryset = SEASONS
    needs = Power.GOVERN
    service = calendar.delete_season
    title = "Delete {object}?"
    intro = "It can be deleted while it has no games. {object.league.label} keeps its roster."
    button = "Delete the season"
    destructive = True
    success_message = "The season is deleted."

    def load(self) -> None:
        self.back = manage_url(self.object.league)
