from django.urls import path

from leagues.views import exports

urlpatterns = [
    path("seasons/<pk>/downloads/", exports.downloads, name="downloads"),
    path("seasons/<pk>/score-sheet/", exports.blank_sheet, name="score-sheet"),
    path("seasons/<pk>/downloads/<table>.<filetype>", exports.season_table, name="export-season"),
    path("games/<pk>/result.<filetype>", exports.game, name="export-game"),
    path("nights/<pk>/table.<filetype>", exports.night, name="export-night"),
    path("leagues/<pk>/roster.<filetype>", exports.roster, name="export-roster"),
    path("leagues/<pk>/workbook.xlsx", exports.workbook, name="export-league"),
]
