from django.urls import path

from finals.views import door, orders

urlpatterns = [
    path("finals/<pk>/door/", door.door, name="door"),
    path("finals/<pk>/door/print/", door.print_list, name="print-door"),
    path("finals/<pk>/door.<filetype>", door.export, name="export-door"),
    path("finals/<pk>/door/<offer_pk>/check-in/", door.check_in, name="check-in"),
    path("finals/<pk>/enter/", orders.enter, name="enter-final"),
    path("finals/<pk>/drafts/<draft_pk>/", orders.Preview.as_view(), name="preview-final"),
    path(
        "finals/<pk>/drafts/<draft_pk>/discard/",
        orders.Discard.as_view(),
        name="discard-final-draft",
    ),
]
