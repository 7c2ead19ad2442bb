from django.urls import path, re_path

from pubpoker.branding import views

COLOUR = r"^brand/(?P<colour>[0-9a-f]{6})"
SOURCE = COLOUR + r"/(?P<source>\w+)"

urlpatterns = [
    re_path(COLOUR + r"/(?P<digest>\w+)\.css$", views.stylesheet, name="brand-stylesheet"),
    re_path(SOURCE + r"/icon-(?P<side>192|512)\.png$", views.icon, name="brand-icon"),
    re_path(SOURCE + r"/mark\.png$", views.mark, name="brand-mark"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
