"""The question about a file, and its columns by hand. A draft and an import share both pages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from leagues.entry.forms.reading import QuestionForm, ReadingForm
from leagues.entry.services.uploads import table_excerpts
from leagues.models import League
from leagues.models.uploads import Upload
from leagues.sheets.proposal import ReadOptions
from pubpoker.pages.forms import posted, refusals_on
from scoring.scheme import Feature

U = TypeVar("U", bound=Upload)


@dataclass(frozen=True)
class Links:
    """Where these pages lead."""

    league: League
    preview: str
    reading: str
    another_file: str


def ask_question(
    request: HttpRequest, upload: U, links: Links, reread: Callable[[U, ReadOptions], U]
) -> HttpResponse:
    if (question := upload.question) is None:
        return redirect(links.preview)
    form = QuestionForm(posted(request), question=question)
    if form.is_valid():
        with refusals_on(form):
            reread(upload, form.applied_to(upload.read_options))
            return redirect(links.preview)
    context = {"league": links.league, "links": links, "question": question, "form": form}
    return render(request, "entry/question.html", context)


def set_by_hand(
    request: HttpRequest,
    upload: U,
    links: Links,
    features: frozenset[Feature],
    reread: Callable[[U, ReadOptions], U],
) -> HttpResponse:
    options = upload.read_options
    tops = table_excerpts(upload.files, options, features)
    form = ReadingForm(posted(request), options=options, tops=tops)
    if form.is_valid():
        with refusals_on(form):
            reread(upload, form.chosen)
            return redirect(links.preview)
    context = {"league": links.league, "links": links, "form": form}
    return render(request, "entry/reading.html", context)
