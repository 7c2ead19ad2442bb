from django.urls import include, path

from finals.views import (
    awards,
    board,
    championships,
    decisions,
    managing,
    offers,
    public,
    regions,
    results,
    season_finals,
    stages,
)

MOVE, KEEP = {"move_seats": True}, {"move_seats": False}

championship = [
    path("plan/", championships.Plan.as_view(), name="plan-championship"),
    path("edit/", championships.EditChampionship.as_view(), name="edit-championship"),
    path("numbers/", championships.EditNumbers.as_view(), name="edit-championship-numbers"),
    path("delete/", championships.DeleteChampionship.as_view(), name="delete-championship"),
    path("add-national/", stages.AddNational.as_view(), name="add-national"),
    path("trip/edit/", stages.EditTrip.as_view(), name="edit-trip"),
    path("trip/remove/", stages.RemoveTrip.as_view(), name="remove-trip"),
    path("trip/", championships.trip, name="trip"),
    path("trip/<player_pk>/birth-date/", championships.BirthDate.as_view(), name="trip-birth-date"),
    path("trip/<player_pk>/stays-home/", championships.CannotTravel.as_view(), name="stays-home"),
    path("trip/<player_pk>/travels/", championships.WillTravel.as_view(), name="travels"),
    path("trip/<player_pk>/paid/<reason>/", championships.pay, name="mark-paid"),
]

season = [
    path("move-seats/", decisions.ReviewCorrection.as_view(), MOVE, name="move-league-seats"),
    path("keep-seats/", decisions.ReviewCorrection.as_view(), KEEP, name="keep-league-seats"),
    path("draw/", decisions.RecordDraw.as_view(), name="record-draw"),
    path("choice/<player_pk>/", decisions.ChooseSeat.as_view(), name="choose-seat"),
]

final = [
    path("manage/", managing.manage, name="manage-final"),
    path("edit/", managing.EditFinal.as_view(), name="edit-final"),
    path("delete/", managing.DeleteFinal.as_view(), name="delete-final"),
    path("take-back/", decisions.TakeBackResult.as_view(), name="withdraw-final-result"),
    path("seats/<seat_pk>/", managing.seat, name="manage-seat"),
    path("extra-seat/", decisions.AddSeat.as_view(), name="add-seat"),
    path("award/", awards.AwardRegional.as_view(), name="award-regional"),
    path("offer-seats/", awards.AwardSeason.as_view(), name="award-season-final"),
    path("close-list/", awards.CloseList.as_view(), {"closed": True}, name="close-list"),
    path("reopen-list/", awards.CloseList.as_view(), {"closed": False}, name="reopen-list"),
    path("move-seats/", decisions.ReviewCorrection.as_view(), MOVE, name="move-seats-won"),
    path("keep-seats/", decisions.ReviewCorrection.as_view(), KEEP, name="keep-seats-won"),
    path("door/", managing.door, name="door"),
    path("door/print/", managing.print_door, name="print-door"),
    path("door.<filetype>", managing.export_door, name="export-door"),
    path("door/<offer_pk>/check-in/", managing.check_in, name="check-in"),
    path("enter/", results.enter, name="enter-final"),
    path("drafts/<draft_pk>/", results.PreviewOrder.as_view(), name="preview-final"),
    path("drafts/<draft_pk>/reading/", results.HowToRead.as_view(), name="final-draft-reading"),
    path("drafts/<draft_pk>/discard/", results.DiscardDraft.as_view(), name="discard-final-draft"),
    path("live/", results.StartLive.as_view(), name="start-final-tournament"),
]

office = [
    path("finals/", championships.Finals.as_view(), name="office-finals"),
    path("finals/by-the-book/", stages.PlanByTheBook.as_view(), name="plan-by-the-book"),
    path("finals/answers/", board.answers, name="answers-for-players"),
    path("regions/<pk>/managers/new/", regions.AppointManager.as_view(), name="appoint-manager"),
    path("managers/<pk>/remove/", championships.RemoveManager.as_view(), name="remove-manager"),
    path("rounds/<pk>/award/", awards.AwardRound.as_view(), name="award-regionals"),
    path("rounds/<pk>/award-anyway/", awards.AwardAnyway.as_view(), name="award-anyway"),
    path("seats/<pk>/give/", decisions.GiveSeat.as_view(), name="give-seat"),
    path("offers/<pk>/restore/", decisions.RestoreOffer.as_view(), name="restore-offer"),
    path("offers/<pk>/swap-back/", decisions.SwapOfferBack.as_view(), name="swap-offer-back"),
    path("offers/<pk>/withdraw/", decisions.WithdrawOffer.as_view(), name="withdraw-offer"),
]

urlpatterns = [
    path("championships/<pk>/", include(championship)),
    path("finals/<pk>/", include(final)),
    path("finals/<pk>/seasons/<season_pk>/", include(season)),
    path("office/", include(office)),
    path("championships/", public.championships, name="championships"),
    path("championships/<pk>/", public.championship, name="championship"),
    path("finals/<pk>/", public.final, name="final"),
    path("finals/<pk>/downloads/<table>.<filetype>", public.export, name="export-final"),
    path("leagues/<pk>/qualifiers/", offers.qualifiers, name="qualifiers"),
    path("qualifiers/<pk>/new-link/", offers.NewLink.as_view(), name="replace-offer-link"),
    path("qualifiers/<pk>/answer/<name>/", offers.AnswerFor.as_view(), name="answer-for-player"),
    path("seasons/<pk>/through/", public.season_prospects, name="through"),
    path("seasons/<pk>/final/", season_finals.PlanSeasonFinal.as_view(), name="season-final"),
    path("seat/<token>/", offers.answer_offer, name="answer-offer"),
    path("tournaments/<pk>/stacks/", results.preview_national, name="preview-national-tournament"),
]
