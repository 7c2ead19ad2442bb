from django.urls import URLPattern, URLResolver, include, path

from leagues.clubs.api.base import ClubViewSet
from leagues.clubs.api.fixtures import FixtureViewSet, ReplyViewSet
from leagues.clubs.api.honours import FellowViewSet, HallViewSet, RegularViewSet
from leagues.clubs.api.kitty import (
    BalanceViewSet,
    CostViewSet,
    KittyViewSet,
    PaymentViewSet,
    TrophyViewSet,
)
from leagues.clubs.api.members import MemberViewSet, SettingsViewSet
from leagues.clubs.api.organisation import RuleHistoryViewSet, TermViewSet
from leagues.clubs.api.votes import VoteViewSet


def _route(address: str, name: str, views: type[ClubViewSet], **actions: str) -> URLPattern:
    return path(address, views.as_view({**actions}), name=f"club-{name}")


_LIST = {"get": "list", "post": "create"}
_ROW = {"get": "retrieve", "delete": "destroy"}

fixture_routes = [
    _route("", "fixture", FixtureViewSet, get="retrieve", patch="partial_update"),
    _route("outlook/", "outlook", FixtureViewSet, get="outlook"),
    _route("move/", "move", FixtureViewSet, put="move", delete="move_back"),
    _route("away/", "away", FixtureViewSet, put="go_away", delete="come_home"),
    _route("replies/", "replies", ReplyViewSet, **_LIST),
    _route("guests/", "guests", ReplyViewSet, post="ask_for_guest"),
]
member_routes = [
    _route("", "members", MemberViewSet, get="list"),
    _route("<str:player>/link/", "link", MemberViewSet, post="make_link", delete="revoke_link"),
    _route("<str:player>/account/", "account", MemberViewSet, put="tie", delete="untie"),
]
league_routes: list[URLPattern | URLResolver] = [
    _route("club/", "settings", SettingsViewSet, get="retrieve", patch="partial_update"),
    path("club/members/", include(member_routes)),
    path("fixtures/<str:usual_on>/", include(fixture_routes)),
    _route("votes/", "votes", VoteViewSet, **_LIST),
    _route("fellows/", "fellows", FellowViewSet, get="list"),
    _route("earlier-records/<str:player>/", "record", FellowViewSet, put="set_record"),
    _route("hall-of-fame/", "hall", HallViewSet, **_LIST),
    _route("organisation/", "terms", TermViewSet, **_LIST),
    _route("volunteers/", "volunteers", TermViewSet, post="volunteer"),
    _route("rule-history/", "rule-history", RuleHistoryViewSet, get="list"),
]
season_routes = [
    _route("fixtures/", "fixtures", FixtureViewSet, get="list"),
    _route("regulars/", "regulars", RegularViewSet, get="list"),
    _route("kitty/", "balances", BalanceViewSet, get="list"),
    _route("trophy/", "trophy", TrophyViewSet, get="list"),
]
night_routes = [
    _route("kitty/", "kitty", KittyViewSet, get="retrieve"),
    _route("kitty/settle/", "settle", KittyViewSet, post="settle"),
    _route("costs/", "costs", CostViewSet, **_LIST),
    _route("payments/", "payments", PaymentViewSet, **_LIST),
]
vote_routes = [
    _route("", "vote", VoteViewSet, get="retrieve"),
    _route("ballot/", "ballot", VoteViewSet, put="cast"),
    _route("hands/", "hands", VoteViewSet, post="hands"),
    _route("close/", "close", VoteViewSet, post="close"),
    _route("withdraw/", "withdraw", VoteViewSet, post="withdraw"),
]

urlpatterns = [
    path("leagues/<str:pk>/", include(league_routes)),
    path("seasons/<str:pk>/", include(season_routes)),
    path("nights/<str:pk>/", include(night_routes)),
    path("votes/<str:pk>/", include(vote_routes)),
    _route("costs/<str:pk>/", "cost", CostViewSet, **_ROW),
    _route("kitty-payments/<str:pk>/", "payment", PaymentViewSet, **_ROW),
    _route("hall-entries/<str:pk>/", "hall-entry", HallViewSet, **_ROW),
    _route("terms/<str:pk>/", "term", TermViewSet, get="retrieve"),
    _route("terms/<str:pk>/stand-down/", "stand-down", TermViewSet, post="stand_down"),
]
