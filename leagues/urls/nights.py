from django.urls import path

from leagues.views import public

urlpatterns = [path("nights/<pk>/", public.game, name="night")]
