from django.urls import include, path

from finals.views import (
    awarding,
    board,
    decisions,
    managing,
    overrides,
    planning,
    trip,
    withdrawals,
)

MOVE, KEEP = {"move_seats": True}, {"move_seats": False}

championship = [
    path("plan/", planning.plan, name="plan-championship"),
    path("edit/", planning.edit_championship, name="edit-championship"),
    path("numbers/", planning.edit_numbers, name="edit-championship-numbers"),
    path("delete/", planning.delete_championship, name="delete-championship"),
    path("trip/", trip.trip, name="trip"),
    path("trip/<player_pk>/birth-date/", trip.birth_date, name="trip-birth-date"),
    path("trip/<player_pk>/stays-home/", trip.travel, {"travels": False}, name="stays-home"),
    path("trip/<player_pk>/travels/", trip.travel, {"travels": True}, name="travels"),
    path("trip/<player_pk>/paid/<reason>/", trip.pay, name="mark-paid"),
]

final = [
    path("manage/", managing.manage, name="manage-final"),
    path("edit/", managing.edit, name="edit-final"),
    path("delete/", managing.delete, name="delete-final"),
    path("take-back/", withdrawals.withdraw, name="withdraw-final-result"),
    path("seats/<seat_pk>/", managing.seat, name="manage-seat"),
    path("extra-seat/", overrides.add_seat, name="add-seat"),
    path("award/", awarding.award_regional, name="award-regional"),
    path("close-list/", awarding.close_list, {"closed": True}, name="close-list"),
    path("reopen-list/", awarding.close_list, {"closed": False}, name="reopen-list"),
    path("move-seats/", decisions.review, MOVE, name="move-seats-won"),
    path("keep-seats/", decisions.review, KEEP, name="keep-seats-won"),
    path("seasons/<season_pk>/move-seats/", decisions.review, MOVE, name="move-league-seats"),
    path("seasons/<season_pk>/keep-seats/", decisions.review, KEEP, name="keep-league-seats"),
    path("seasons/<season_pk>/draw/", decisions.draw, name="record-draw"),
    path("seasons/<season_pk>/choice/<player_pk>/", decisions.choice, name="choose-seat"),
]

office = [
    path("finals/", planning.finals, name="office-finals"),
    path("finals/answers/", board.answers, name="answers-for-players"),
    path("managers/<pk>/remove/", planning.remove_manager, name="remove-manager"),
    path("rounds/<pk>/award/", awarding.award_round, name="award-regionals"),
    path("rounds/<pk>/award-anyway/", awarding.award_anyway, name="award-anyway"),
    path("seats/<pk>/give/", overrides.give_seat, name="give-seat"),
    path("offers/<pk>/restore/", overrides.restore, {"unseat": False}, name="restore-offer"),
    path("offers/<pk>/swap-back/", overrides.restore, {"unseat": True}, name="swap-offer-back"),
    path("offers/<pk>/withdraw/", overrides.withdraw, name="withdraw-offer"),
]

urlpatterns = [
    path("championships/<pk>/", include(championship)),
    path("finals/<pk>/", include(final)),
    path("office/", include(office)),
]
