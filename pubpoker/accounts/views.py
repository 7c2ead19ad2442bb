from allauth.account import views as allauth
from allauth.account.signals import password_reset
from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from knox.models import AuthToken

from pubpoker.accounts import services
from pubpoker.accounts.admission import people_let_in
from pubpoker.accounts.forms import InviteForm, NameForm, WelcomeForm
from pubpoker.accounts.invitations import invited_user
from pubpoker.accounts.models import User
from pubpoker.accounts.sessions import sign_ins
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.limits import note_wrong_link, opened_by_link
from pubpoker.pages.views import (
    SignedInRequest,
    form_page,
    next_page,
    page_of,
    require_head_office,
    search_terms,
)


@login_not_required
@never_cache
@opened_by_link
@transaction.non_atomic_requests
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Opening an invitation changes nothing, so a mail scanner cannot spend it."""
    user = invited_user(token)
    if user is None:
        note_wrong_link(request)
        messages.info(request, "That link has been used or has expired. Sign in here instead.")
        return redirect("account_login")
    form = WelcomeForm(posted(request), initial={"name": user.name})
    if form.is_valid():
        if form.cleaned_data["password"] and user.has_usable_password():
            password_reset.send(User, request=request, user=user)
        services.update_account(user, **form.cleaned_data)
        response: HttpResponse = perform_login(request, user, redirect_url=next_page(request, "/"))
        return response
    intro = f"This sets up the account for {user.email}."
    return form_page(request, form, title="Welcome", intro=intro, button="Start", back="")


def account(request: SignedInRequest) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": request.user.name})
    if form.is_valid():
        services.update_account(request.user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("account")
    tokens = AuthToken.objects.filter(user=request.user).order_by("created")
    context = {"form": form, "tokens": tokens, "sign_ins": sign_ins(request.user)}
    return render(request, "accounts/account.html", context)


def staff(request: SignedInRequest) -> HttpResponse:
    require_head_office(request)
    letting_in = "let_in-email" in request.POST
    form = InviteForm(None if letting_in else posted(request))
    let_in_form = InviteForm(request.POST if letting_in else None, prefix="let_in")
    if form.is_valid():
        user = services.add_staff(form.cleaned_data["email"], actor=request.user)
        messages.success(request, f"{user.email} is now head office.")
        return redirect("staff")
    if let_in_form.is_valid():
        user, _ = services.let_in(let_in_form.cleaned_data["email"], actor=request.user)
        messages.success(request, f"{user.email} can now start leagues.")
        return redirect("staff")
    search = search_terms(request)
    context = {
        "form": form,
        "people": User.objects.filter(is_head_office=True),
        "let_in_form": let_in_form,
        "search": search,
        "page": page_of(request, people_let_in(search)),
    }
    return render(request, "accounts/staff.html", context)


def remove_staff(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    user = get_object_or_404(User, pk=pk)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.remove_staff(user, actor=request.user)
            messages.success(request, f"{user} is no longer head office.")
            return redirect("home" if user == request.user else "staff")
    return form_page(
        request,
        form,
        title=f"Remove {user} from head office?",
        intro="They keep their account and any leagues that they organise.",
        button="Remove",
        back=reverse("staff"),
        destructive=True,
    )


def shut_out(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    user = get_object_or_404(User, pk=pk)
    form = Form(posted(request))
    if form.is_valid():
        services.shut_out(user, actor=request.user)
        messages.success(request, f"{user} is off the list of those let in.")
        return redirect("staff")
    return form_page(
        request,
        form,
        title=f"Stop {user} from starting leagues?",
        intro="They keep their account and the leagues that they have.",
        button="Stop them",
        back=reverse("staff"),
        destructive=True,
    )


@login_not_required
def sign_out(request: HttpRequest) -> HttpResponse:
    """The browser also drops the entries, queues and pages that it kept for want of a signal."""
    response: HttpResponse = allauth.logout(request)
    if request.method == "POST":
        response["Clear-Site-Data"] = '"storage"'
        messages.success(request, "You have signed out.", extra_tags="signed-out")
    return response
