from django.urls import path

from finals.views import offer_link, outlook, public, qualifiers

urlpatterns = [
    path("championships/", public.championships, name="championships"),
    path("championships/<pk>/", public.championship, name="championship"),
    path("finals/<pk>/", public.final, name="final"),
    path("finals/<pk>/downloads/<table>.<filetype>", public.export, name="export-final"),
    path("leagues/<pk>/qualifiers/", qualifiers.qualifiers, name="qualifiers"),
    path("qualifiers/<pk>/new-link/", qualifiers.NewLink.as_view(), name="replace-offer-link"),
    path(
        "qualifiers/<pk>/answer/<name>/", qualifiers.AnswerFor.as_view(), name="answer-for-player"
    ),
    path("seasons/<pk>/through/", outlook.outlook, name="through"),
    path("seat/<token>/", offer_link.answer_offer, name="answer-offer"),
]
