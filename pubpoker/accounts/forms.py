from django import forms
from django.contrib.auth.password_validation import validate_password


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=80,
        required=False,
        widget=forms.TextInput({"autocomplete": "name"}),
    )


class WelcomeForm(NameForm):
    password = forms.CharField(
        label="Choose a password",
        required=False,
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters. Without one, you sign in with a code that we e-mail you.",
    )


class InviteForm(forms.Form):
    email = forms.EmailField(label="E-mail address", max_length=254)
