from django.urls import path

from leagues.company import views

urlpatterns = [
    path("office/company/", views.overview, name="company"),
    path("office/company/scoring/", views.EditScoring.as_view(), name="company-scheme"),
    path("office/company/calendar/", views.EditCalendar.as_view(), name="company-calendar"),
    path("office/company/qualifying/", views.EditQualifying.as_view(), name="company-qualifying"),
    path("office/company/locale/", views.EditLocale.as_view(), name="company-locale"),
    path("leagues/<pk>/rules/follow/", views.FollowCompany.as_view(), name="follow-company"),
]
