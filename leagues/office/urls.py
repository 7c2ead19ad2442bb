from django.urls import include, path

from leagues.models import League, Region, Venue
from leagues.office.views import (
    applications,
    board,
    brand,
    contacts,
    figures,
    guide,
    pictures,
    places,
    rounds,
)

office_pages = [
    path("", board.board, name="board"),
    path("guide/", guide.guide, name="guide"),
    path("guide/dismiss/", guide.dismiss, name="dismiss-guide"),
    path("chase/", board.Chase.as_view(), name="chase-results"),
    path("audit/", board.audit, name="audit"),
    path("brand/", brand.EditBrand.as_view(), name="brand"),
    path("brand/logo/", brand.ChooseLogo.as_view(), name="logo"),
    path("brand/logo/remove/", brand.RemoveLogo.as_view(), name="remove-logo"),
    path("mail/retry/", board.RetryMail.as_view(), name="retry-mail"),
    path("mail/dismiss/", board.DismissMail.as_view(), name="dismiss-mail"),
    path("figures/", figures.overview, name="figures"),
    path("figures/<slug:name>/", figures.rows, name="figure-rows"),
    path("figures/<slug:name>.<filetype>", figures.rows, name="figure-file"),
    path("announcements/", board.Announcements.as_view(), name="announcements"),
    path("announcements/<pk>/take-down/", board.TakeDown.as_view(), name="take-down-announcement"),
    path("rounds/", rounds.Rounds.as_view(), name="rounds"),
    path("rounds/<pk>/", rounds.round_page, name="round"),
    path("rounds/<pk>/edit/", rounds.EditRound.as_view(), name="edit-round"),
    path("rounds/<pk>/fill/", rounds.fill_round, name="fill-round"),
    path("rounds/<pk>/delete/", rounds.DeleteRound.as_view(), name="delete-round"),
    path("applications/", applications.applications, name="applications"),
    path("applications/<pk>/", applications.AcceptApplication.as_view(), name="application"),
    path(
        "applications/<pk>/decline/",
        applications.DeclineApplication.as_view(),
        name="decline-application",
    ),
    path(
        "applications/<pk>/attach/<venue_pk>/",
        applications.AttachApplication.as_view(),
        name="attach-application",
    ),
    path("regions/", places.Regions.as_view(), name="regions"),
    path("regions/<pk>/", places.EditRegion.as_view(), name="edit-region"),
    path("regions/<pk>/delete/", places.DeleteUnused.as_view(model=Region), name="delete-region"),
    path("pubs/", places.venues, name="venues"),
    path("pubs/new/", places.AddVenue.as_view(), name="add-venue"),
    path("pubs/load/", places.LoadPubs.as_view(), name="load-venues"),
    path("pubs/invite/", places.Invite.as_view(), name="invite-organisers"),
    path("pubs/<pk>/", places.EditVenue.as_view(), name="edit-venue"),
    path("pubs/<pk>/contact/", contacts.EditContact.as_view(), name="venue-contact"),
    path("pubs/<pk>/leagues/new/", places.AddLeague.as_view(), name="add-league"),
    path("pubs/<pk>/delete/", places.DeleteUnused.as_view(model=Venue), name="delete-venue"),
]

urlpatterns = [
    path("apply/", applications.ApplyToJoin.as_view(), name="apply"),
    path("apply/sent/", applications.sent, name="application-sent"),
    path("pubs/<pk>/picture/", pictures.ChoosePicture.as_view(), name="venue-picture"),
    path(
        "pubs/<pk>/picture/remove/", pictures.RemovePicture.as_view(), name="remove-venue-picture"
    ),
    path("leagues/<pk>/when-and-where/", places.WhenAndWhere.as_view(), name="when-and-where"),
    path("leagues/<pk>/delete/", places.DeleteUnused.as_view(model=League), name="delete-league"),
    path("leagues/<pk>/activity/", board.audit, name="league-audit"),
    path("actions/note-shortfall/", board.NoteShortfall.as_view(), name="note-shortfall"),
    path("announcements/<pk>/", board.announcement, name="announcement"),
    path("office/", include(office_pages)),
]
