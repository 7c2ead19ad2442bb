from django.urls import include, path

from leagues.models import League, Region, Venue
from leagues.office.views import announcements, board, figures, places, pub_lists

office_pages = [
    path("", board.board, name="board"),
    path("audit/", board.audit, name="audit"),
    path("mail/retry/", board.undelivered_mail, {"retry": True}, name="retry-mail"),
    path("mail/dismiss/", board.undelivered_mail, {"retry": False}, name="dismiss-mail"),
    path("figures/", figures.overview, name="figures"),
    path("figures/<slug:name>/", figures.rows, name="figure-rows"),
    path("figures/<slug:name>.<filetype>", figures.rows, name="figure-file"),
    path("announcements/", announcements.announcements, name="announcements"),
    path("announcements/<pk>/take-down/", announcements.take_down, name="take-down-announcement"),
    path("regions/", places.regions, name="regions"),
    path("regions/<pk>/", places.edit_region, name="edit-region"),
    path("regions/<pk>/delete/", places.delete_unused, {"model": Region}, name="delete-region"),
    path("pubs/", places.venues, name="venues"),
    path("pubs/new/", places.add_venue, name="add-venue"),
    path("pubs/load/", pub_lists.load, name="load-venues"),
    path("pubs/invite/", pub_lists.invite, name="invite-organisers"),
    path("pubs/<pk>/", places.edit_venue, name="edit-venue"),
    path("pubs/<pk>/leagues/new/", places.add_league, name="add-league"),
    path("pubs/<pk>/delete/", places.delete_unused, {"model": Venue}, name="delete-venue"),
]

urlpatterns = [
    path("leagues/<pk>/delete/", places.delete_unused, {"model": League}, name="delete-league"),
    path("leagues/<pk>/activity/", board.audit, name="league-audit"),
    path("actions/note-shortfall/", board.note_shortfall, name="note-shortfall"),
    path("office/", include(office_pages)),
]
