"""The guide that takes head office from an empty site to its first round."""

from dataclasses import dataclass

from django.urls import reverse

from leagues.models import Company, League, Region, Season
from leagues.office.models import GuideDismissal
from pubpoker.branding.models import Brand


@dataclass(frozen=True)
class GuideStep:
    key: str
    title: str
    hint: str
    page: str
    """The name of its URL."""
    done: bool

    def get_absolute_url(self) -> str:
        return reverse(self.page)


@dataclass(frozen=True)
class SetupGuide:
    steps: list[GuideStep]

    @property
    def has_begun(self) -> bool:
        """A name alone does not count, since a club may give its site one too."""
        return any(step.done for step in self.steps if step.key != "name")

    @property
    def next_step(self) -> GuideStep | None:
        """The one after the last that is done, since a step that was passed over has a default."""
        following = None
        for step in reversed(self.steps):
            if step.done:
                break
            following = step
        return following


def guide_is_offered() -> bool:
    """Until a pub has a season, but not on a site that has only clubs or home games."""
    if _pub_has_season() or GuideDismissal.objects.exists():
        return False
    return League.objects.feeding_finals().exists() or not League.objects.exists()


def setup_guide() -> SetupGuide:
    company, default = Company.current(), Company()
    return SetupGuide(
        [
            GuideStep(
                "name",
                "Name your company",
                "With its logo, colour and contact.",
                "brand",
                Brand.current().is_named,
            ),
            GuideStep(
                "scheme",
                "Choose how points are scored",
                "Skip this to keep Poker in the Pub's.",
                "company-scheme",
                company.book.with_calendar(None) != default.book.with_calendar(None),
            ),
            GuideStep(
                "calendar",
                "Set the calendar",
                f"Skip this for {default.weekly.weeks} weeks, with one game a week.",
                "company-calendar",
                company.weekly != default.weekly,
            ),
            GuideStep(
                "qualifying",
                "Say who qualifies",
                "Skip this for each pub's top three.",
                "company-qualifying",
                company.qualifying_rule != default.qualifying_rule,
            ),
            GuideStep(
                "regions",
                "Add a region",
                "Its pubs share a regional final. One region is enough.",
                "regions",
                Region.objects.exists(),
            ),
            GuideStep(
                "pubs",
                "Add your pubs",
                "One at a time, or from your own sheet.",
                "venues",
                League.objects.feeding_finals().exists(),
            ),
            GuideStep(
                "round",
                "Open a round",
                "Every pub gets its first season.",
                "rounds",
                _pub_has_season(),
            ),
        ]
    )


def _pub_has_season() -> bool:
    return Season.objects.filter(round__isnull=False).exists()
