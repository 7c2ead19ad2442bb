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
    path("plan/", planning.Plan.as_view(), name="plan-championship"),
    path("edit/", planning.EditChampionship.as_view(), name="edit-championship"),
    path("numbers/", planning.EditNumbers.as_view(), name="edit-championship-numbers"),
    path("delete/", planning.DeleteChampionship.as_view(), name="delete-championship"),
    path("trip/", trip.trip, name="trip"),
    path("trip/<player_pk>/birth-date/", trip.BirthDate.as_view(), name="trip-birth-date"),
    path("trip/<player_pk>/stays-home/", trip.StaysHome.as_view(), name="stays-home"),
    path("trip/<player_pk>/travels/", trip.Travels.as_view(), name="travels"),
    path("trip/<player_pk>/paid/<reason>/", trip.pay, name="mark-paid"),
]

final = [
    path("manage/", managing.manage, name="manage-final"),
    path("edit/", managing.Edit.as_view(), name="edit-final"),
    path("delete/", managing.Delete.as_view(), name="delete-final"),
    path("take-back/", withdrawals.Withdraw.as_view(), name="withdraw-final-result"),
    path("seats/<seat_pk>/", managing.seat, name="manage-seat"),
    path("extra-seat/", overrides.AddSeat.as_view(), name="add-seat"),
    path("award/", awarding.AwardRegional.as_view(), name="award-regional"),
    path("close-list/", awarding.CloseList.as_view(), {"closed": True}, name="close-list"),
    path("reopen-list/", awarding.CloseList.as_view(), {"closed": False}, name="reopen-list"),
    path("move-seats/", decisions.Review.as_view(), MOVE, name="move-seats-won"),
    path("keep-seats/", decisions.Review.as_view(), KEEP, name="keep-seats-won"),
    path(
        "seasons/<season_pk>/move-seats/",
        decisions.Review.as_view(),
        MOVE,
        name="move-league-seats",
    ),
    path(
        "seasons/<season_pk>/keep-seats/",
        decisions.Review.as_view(),
        KEEP,
        name="keep-league-seats",
    ),
    path("seasons/<season_pk>/draw/", decisions.Draw.as_view(), name="record-draw"),
    path("seasons/<season_pk>/choice/<player_pk>/", decisions.Choice.as_view(), name="choose-seat"),
]

office = [
    path("finals/", planning.Finals.as_view(), name="office-finals"),
    path("finals/answers/", board.answers, name="answers-for-players"),
    path("managers/<pk>/remove/", planning.RemoveManager.as_view(), name="remove-manager"),
    path("rounds/<pk>/award/", awarding.AwardRound.as_view(), name="award-regionals"),
    path("rounds/<pk>/award-anyway/", awarding.AwardAnyway.as_view(), name="award-anyway"),
    path("seats/<pk>/give/", overrides.GiveSeat.as_view(), name="give-seat"),
    path(
        "offers/<pk>/restore/", overrides.Restore.as_view(), {"unseat": False}, name="restore-offer"
    ),
    path(
        "offers/<pk>/swap-back/",
        overrides.Restore.as_view(),
        {"unseat": True},
        name="swap-offer-back",
    ),
    path("offers/<pk>/withdraw/", overrides.Withdraw.as_view(), name="withdraw-offer"),
]

urlpatterns = [
    path("championships/<pk>/", include(championship)),
    path("finals/<pk>/", include(final)),
    path("office/", include(office)),
]
