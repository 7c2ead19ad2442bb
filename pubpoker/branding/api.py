from rest_framework import serializers

from pubpoker.api.fields import PageField
from pubpoker.branding.models import Brand


class BrandSerializer(serializers.ModelSerializer[Brand]):
    logo = PageField("logo_path", allow_null=True)

    class Meta:
        model = Brand
        fields = ["name", "colour", "about", "contact", "logo"]
        extra_kwargs = {
            "name": {"allow_blank": True, "help_text": "Empty goes back to Pub Poker."},
            "colour": {"allow_blank": True, "help_text": "As #rrggbb. Empty goes back to green."},
            "about": {"help_text": "A few lines for the front page."},
            "contact": {"help_text": "An e-mail address, a phone number, a web address or words."},
        }
