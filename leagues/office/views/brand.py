"""Head office's pages for the company's name, colour, introduction, contact and logo."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import reverse_lazy

from pubpoker.branding import services
from pubpoker.branding.models import Brand
from pubpoker.pages.generic import OfficeFormView, PreviewView
from pubpoker.pictures.forms import PictureForm

SAVE = "save"


class BrandForm(forms.ModelForm[Brand]):
    class Meta:
        model = Brand
        fields = services.FIELDS
        labels = {"name": "Company name", "about": "A few lines about you"}
        help_texts = {
            "name": "It heads every page, and your mail comes from it.",
            "colour": "Any colour will do. Lighter and darker shades of it keep text readable.",
            "about": "They open the front page.",
            "contact": "An e-mail address, phone number or web address. Anyone can see it.",
        }
        widgets = {
            "colour": forms.ColorInput({"list": "colours"}),
            "about": forms.Textarea({"rows": 4}),
        }


class EditBrand(OfficeFormView[Brand], PreviewView[Brand, Brand]):
    """The preview is this same page, in the look that was typed."""

    template_name = "office/brand.html"
    form_class = BrandForm
    edits_object = needs_answers = True
    success_message = "Saved. Every page has the new look."
    back = reverse_lazy("brand")
    follows_next = True

    def load(self) -> None:
        self.object = Brand.current()

    def perform(self, form: BrandForm) -> Brand:
        return services.change_brand(actor=self.actor, **form.cleaned_data)

    def fingerprint(self, outcome: Brand) -> str:
        return SAVE

    def preview(self, form: Any, outcome: Brand) -> HttpResponse:
        context = self.get_context_data(form=form, brand=outcome, is_preview=True)
        return self.render_to_response(context)


class ChooseLogo(OfficeFormView[None]):
    form_class = PictureForm
    title = "Your logo"
    intro = "A square one with a clear background works best. It also makes the home-screen icon."
    button = "Use this logo"
    success_message = "The logo is saved."
    back = reverse_lazy("brand")

    def save(self, form: PictureForm) -> None:
        picture = services.clean_logo(form.cleaned_data["file"])
        services.set_logo(actor=self.actor, picture=picture)


class RemoveLogo(OfficeFormView[None]):
    service = services.set_logo
    title = "Remove the logo?"
    intro = "No copy is kept, so you would need your own file to put it back."
    button = "Remove it"
    destructive = True
    success_message = "The logo is removed."
    back = reverse_lazy("brand")
