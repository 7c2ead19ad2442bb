import pytest

from pubpoker.shared.folding import fold
from tests.pubpoker.test_search import CASES

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_the_browser_folds_and_finds_as_the_server_does(phone):
    page = phone()
    page.goto("/")
    answers = page.evaluate(
        """async (cases) => {
          const { fold, matches } = await import("/static/js/fold.js");
          return cases.map(([search, text]) => [fold(text), matches(search, text)]);
        }""",
        CASES,
    )
    assert answers == [[fold(text), found] for _, text, found in CASES]
