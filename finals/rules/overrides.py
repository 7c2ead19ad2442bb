"""The rules of the finals that head office can set aside."""

WEEKS_OPEN = "weeks_open"
TOO_FEW_GAMES = "too_few_games"
NO_SEAT = "no_seat"
OUT_OF_REACH = "out_of_reach"
OFFER_CLOSED = "offer_closed"
SEAT_HELD = "seat_held"
EARLIER_REGIONAL = "earlier_regional"

PUBLIC_WORDS = {
    WEEKS_OPEN: "Awarded before every week was settled",
    TOO_FEW_GAMES: "Awarded although the season was short of games",
    NO_SEAT: "An extra seat",
    OUT_OF_REACH: "Offered beyond the usual limit",
    OFFER_CLOSED: "An offer was reopened",
    SEAT_HELD: "A seat was taken from its holder",
    EARLIER_REGIONAL: "Settled ahead of an earlier regional",
}
