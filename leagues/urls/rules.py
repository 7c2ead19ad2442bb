from django.urls import path

from leagues.views import calculator, rules

urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("leagues/<pk>/rules/", rules.rules, name="league-rules"),
]
