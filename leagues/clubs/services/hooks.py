"""What the leagues ask of this app."""

from leagues import handlers
from leagues.clubs import links
from leagues.clubs.queries.fixtures import events_to_come, occasions
from leagues.clubs.queries.personal_data import club_table
from leagues.clubs.services.kitty import carry_kitty
from leagues.clubs.services.organisation import check_direct_change
from leagues.services.nights import night_joined

handlers.OCCASIONS.append(occasions)
handlers.CALENDAR_EVENTS.append(events_to_come)
handlers.RULE_CHANGE_CHECKS.append(check_direct_change)
handlers.LINK_CHECKS.append(links.opens)
handlers.PLAYER_TABLES.append(club_table)
night_joined.connect(carry_kitty)
