from django.urls import include, path

from leagues.views import import_steps, imports, preview

import_pages = [
    path("", imports.one_import, name="import"),
    path("reading/", import_steps.how_to_read, name="import-reading"),
    path("names/", import_steps.names, name="import-names"),
    path("dates/", import_steps.dates, name="import-dates"),
    path("seasons/<starts_on>/", import_steps.games, name="import-games"),
    path("discard/", imports.discard, name="discard-import"),
    path("undo/", imports.undo, name="undo-import"),
]

urlpatterns = [
    path("leagues/<pk>/imports/", imports.imports, name="imports"),
    path("imports/<pk>/", include(import_pages)),
    path("drafts/<pk>/reading/", preview.how_to_read, name="draft-reading"),
]
