"""Each module here shows one feature to the tests in `tests/everywhere`, which hold every page,
API route, audit action and mail to the same rules. An inventory defines any of these groups:

`AUDIENCES`, `pages(fixture)`
    Who may use each named page, and a working address for each; `name?more` adds another state of
    that page. `READ_ONLY` maps a page to those of its audience who may not post to it.
    `NOT_OF_A_LEAGUE` names the pages that a visitor can open when every league is for members.
    `STAND_IN` names those that admit a stand-in on their night.
`ROUTES`, `ids(fixture)`
    Each API route and method as a `Route`, and the ids that fill its braces.
`MANAGERS_PAGES`, `MANAGERS_ROUTES`, `OWN_REGION_PAGES`, `OWN_REGION_ROUTES`
    Lists of what a regional manager has beyond anyone who is signed in: whatever their region, or
    only as the manager of the fixtures' own. `MANAGERS_POST` lists the pages that they may post to.
`ACTIONS`, `MAILS`, `act(fixture)`
    Prefixes, with spaces between, of its audit actions' keys and its mail templates' names, and a
    story that causes them all.

`fixture("owner")` gives one of the fixtures in `tests/conftest.py`. Put `SECRET` in every private
reason and note, so that the tests can look for it where it must not be.
"""

import pkgutil
from importlib import import_module

import pytest


def inventories(having):
    modules = [import_module(each.name) for each in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return [module for module in modules if hasattr(module, having)]


def for_each_inventory(having):
    return pytest.mark.parametrize(
        "inventory",
        inventories(having),
        ids=lambda inventory: inventory.__name__.rpartition(".")[2],
    )
