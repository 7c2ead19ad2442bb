"""Planning a championship, on one page."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from finals.access import managed_by
from finals.forms import planning as forms
from finals.models import Championship, Final, Manager
from finals.queries import plans, published
from finals.rules.vegas import Month
from finals.services import planning
from finals.views.board import waiting_at
from leagues.models import Region
from pubpoker.accounts.models import User
from pubpoker.pages.forms import posted, refusals_on
from pubpoker.pages.views import SignedInRequest, form_page, next_page, page_of, require_head_office
from pubpoker.shared.phrases import counted


def office_championship(request: SignedInRequest, pk: str) -> Championship:
    require_head_office(request)
    return get_object_or_404(Championship, pk=pk)


def plan_url(championship_id: str) -> str:
    return reverse("plan-championship", args=[championship_id])


def finals(request: SignedInRequest) -> HttpResponse:
    """Head office's championships, or a manager's own finals."""
    if not request.user.is_head_office:
        return _own_finals(request)
    form = forms.ChampionshipForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            championship = planning.plan_championship(actor=request.user, **form.cleaned_data)
            return redirect(plan_url(championship.pk))
    context = {"form": form, "page": page_of(request, published.championships())}
    return render(request, "finals/office/championships.html", context)


def plan(request: SignedInRequest, pk: str) -> HttpResponse:
    """Each of its forms has a prefix, which its button sends as `part`."""
    championship = office_championship(request, pk)

    def sent(part: str) -> QueryDict | None:
        return request.POST if request.POST.get("part") == part else None

    nationals = {
        month: forms.NationalForm(sent(month), prefix=month.value, championship=championship)
        for month in Month
    }
    regionals = forms.RoundsRegionalsForm(
        sent("regionals"), prefix="regionals", championship=championship
    )
    manager = forms.ManagerForm(sent("manager"), prefix="manager", championship=championship)
    steps: list[tuple[Form, Callable[..., str]]] = [
        *((form, partial(_add_national, championship, month)) for month, form in nationals.items()),
        (regionals, _add_regionals),
        (manager, _add_manager),
    ]
    for form, add in steps:
        if form.is_valid():
            with refusals_on(form):
                messages.success(request, add(actor=request.user, **form.cleaned_data))
                return redirect(plan_url(pk))

    planned = list(plans.with_fields(championship.finals.all()))
    months = {each.month for each in planned if each.month}
    context = {
        "championship": championship,
        "later_finals": [each for each in planned if each.kind != Final.Kind.REGIONAL],
        "regionals": [each for each in planned if each.kind == Final.Kind.REGIONAL],
        "open_rounds": {each.round_id for each in planned if not (each.played or each.list_closed)},
        "national_forms": [
            form for month, form in nationals.items() if month not in months or form.is_bound
        ],
        "has_national": any(each.month and not each.played for each in planned),
        "regionals_form": regionals,
        "managers": plans.managers_of(championship),
        "manager_form": manager,
    }
    return render(request, "finals/office/plan.html", context)


def edit_championship(request: SignedInRequest, pk: str) -> HttpResponse:
    championship = office_championship(request, pk)
    form = forms.ChampionshipForm(posted(request), initial=vars(championship))
    if form.is_valid():
        with refusals_on(form):
            planning.change_championship(championship, actor=request.user, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(plan_url(pk))
    return form_page(
        request,
        form,
        title=f"Name and trip dates: {championship}",
        button="Save",
        back=plan_url(pk),
    )


def edit_numbers(request: SignedInRequest, pk: str) -> HttpResponse:
    championship = office_championship(request, pk)
    form = forms.NumbersForm(posted(request), initial=asdict(championship.rules))
    if form.is_valid():
        with refusals_on(form):
            planning.change_championship(
                championship, actor=request.user, parameters=form.cleaned_data
            )
            messages.success(request, "Saved.")
            return redirect(plan_url(pk))
    return form_page(
        request,
        form,
        title=f"The numbers of {championship}",
        intro="They start as the rule book's, and are fixed once a seat has been awarded.",
        button="Save",
        back=plan_url(pk),
    )


def delete_championship(request: SignedInRequest, pk: str) -> HttpResponse:
    championship, form = office_championship(request, pk), Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            planning.delete_unused(championship, actor=request.user)
            messages.success(request, f"{championship} is deleted.")
            return redirect("office-finals")
    return form_page(
        request,
        form,
        title=f"Delete {championship}?",
        intro="It can be deleted until a seat is awarded. Its rounds stay, and these finals go.",
        effects=[each.name for each in championship.finals.all()],
        button="Delete the championship",
        back=plan_url(pk),
        destructive=True,
    )


def remove_manager(request: SignedInRequest, pk: str) -> HttpResponse:
    require_head_office(request)
    manager, form = get_object_or_404(Manager, pk=pk), Form(posted(request))
    back = next_page(request, reverse("office-finals"))
    if form.is_valid():
        planning.remove_manager(manager, actor=request.user)
        messages.success(request, f"{manager.user} is removed.")
        return redirect(back)
    return form_page(
        request,
        form,
        title=f"Remove {manager}?",
        intro="They keep their account, and anything else that they run.",
        button="Remove",
        back=back,
        destructive=True,
    )


def _own_finals(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST" or not request.user.managing.exists():
        raise PermissionDenied("Only head office can do that.")
    own = managed_by(request.user)
    context = {
        "page": page_of(request, plans.with_fields(own).order_by("-held_on", "name", "pk")),
        "sections": waiting_at(own),
    }
    return render(request, "finals/office/own_finals.html", context)


def _add_national(championship: Championship, month: Month, **fields: Any) -> str:
    return f"{planning.plan_national(championship, month=month.value, **fields)} is planned."


def _add_regionals(region: Region | None, **fields: Any) -> str:
    if region:
        return f"{planning.plan_regional(region=region, **fields)} is planned."
    made = counted(len(planning.plan_regionals(**fields)), "regional")
    return f"Planned {made}. Open one to give it its own date or place."


def _add_manager(subject: Region | Final, email: str, actor: User) -> str:
    manager, _ = planning.add_manager(subject, email, actor=actor)
    return f"{manager.user} now manages {subject}."
