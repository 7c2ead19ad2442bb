from leagues.services import games
from tests.access import EVERYONE, OFFICE, ORGANISERS, SIGNED_IN_PEOPLE
from tests.build import entry
from tests.leagues.api import routes
from tests.leagues.api.world import build_api_world, build_club
from tests.leagues.story import do_everything

AUDIENCES = [
    (
        EVERYONE,
        "league season game player report health welcome account_login account_logout "
        "account_request_login_code account_confirm_login_code account_reset_password "
        "account_reset_password_done account_reset_password_from_key "
        "account_reset_password_from_key_done account_signup calculator league-rules "
        "download-rules secret-link",
    ),
    (
        SIGNED_IN_PEOPLE,
        "due account issue-token end-sessions start-league account_change_password "
        "account_set_password",
    ),
    (
        ORGANISERS,
        "manage-league league-audit roster add-player edit-player put-on-roster take-off-roster "
        "enter correct withdraw reinstate week ask-for-time cancel-rest rest resolve-reports "
        "set-guest night enter-night correct-night-game edit-rules upload-rules rescore-season "
        "league-members remove-member make-secret-link revoke-secret-link delete-own-league "
        "league-reports",
    ),
    ({"owner"}, "preview discard-draft"),
    (ORGANISERS, "revoke-token"),
    (
        OFFICE,
        "board audit staff remove-staff regions edit-region delete-region venues add-venue "
        "edit-venue delete-venue add-league delete-league league-settings league-status "
        "remove-organiser rounds round edit-round fill-round delete-round start-season "
        "move-season rename-season delete-season extend refuse-time leave-void approve-corrections "
        "refuse-corrections note-shortfall shut-out all-tokens",
    ),
]
MANAGERS_PAGES = ["board", "venues"]
OWN_REGION_PAGES = ["edit-venue"]
MANAGERS_ROUTES = [
    "GET board/",
    *(f"GET board/{name}/" for name in routes.BOARD_LISTS if name != "reports"),
]
READ_ONLY = {"manage-league": {"owner"}}
STAND_IN = "enter enter-night"  # Its drafts are the owner's.
NOT_OF_A_LEAGUE = (
    "health welcome calculator secret-link account_login account_logout account_signup "
    "account_request_login_code account_confirm_login_code account_reset_password "
    "account_reset_password_done account_reset_password_from_key "
    "account_reset_password_from_key_done"
)
ROUTES = routes.ROUTES
ACTIONS = (
    "admission. correction. extension. game. league. member. organiser. player region. report. "
    "roster. round. rules. season. secret_link. setup. staff. token. venue. week."
)
MAILS = "correction_ extension_ invitation let_in member_ reinstated report week_"
act = do_everything


def pages(fixture):
    addresses = fixture("world").addresses
    ways = {f"enter?{way}": f"{addresses['enter']}?way={way}" for way in ("paste", "upload")}
    return addresses | ways


def ids(fixture):
    result = entry(fixture("players")[:3])
    game = games.publish_game(fixture("season"), result, actor=fixture("owner")).game
    return build_api_world(fixture, game) | build_club(fixture)
