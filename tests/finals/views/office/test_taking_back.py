from django.urls import reverse

from tests.finals.build import holders
from tests.finals.stages import play, words
from tests.finals.views.office.steps import follow, submit


def test_head_office_sees_what_follows_and_the_public_sees_that_it_happened(
    desk, browse, manager, regional, november, pubs, office
):
    play(regional, pubs, office)
    page = follow(desk.get(reverse("manage-final", args=[regional.pk])), "Take the result back")
    assert manager.get(page.wsgi_request.path).status_code == 403
    assert "The Crown 1 loses the national seat" in words(page)
    assert "The Crown 2 loses the prize of £100" in words(submit(page))
    assert holders(november) == ["The Crown 1"]

    submit(page, reason="It was last year's")
    assert holders(november) == []
    public = words(browse().get(regional.get_absolute_url()))
    assert "head office took it back on Thu 1 Apr" in public
    assert "last year" not in public


def test_the_api_previews_it_and_then_does_it(as_office, regional, november, pubs, office):
    play(regional, pubs, office)
    route, sent = f"regionals/{regional.pk}/result/withdraw/", {"version": 1, "reason": "Too soon"}
    preview = as_office.post(f"{route}?preview=true", 200, **sent)
    assert [each["step"] for each in preview["effects"]] == ["taken_back", "needs_result"]
    assert holders(november) == ["The Crown 1"]
    assert as_office.post(route, 200, **sent) == preview
    assert (preview["version"], preview["order"], holders(november)) == (0, [], [])
