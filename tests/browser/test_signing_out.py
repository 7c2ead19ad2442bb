import pytest
from django.urls import reverse

pytestmark = pytest.mark.browser


def test_signing_out_clears_the_phone_where_the_header_is_ignored(phone, owner):
    def without_the_header(route):
        response = route.fetch(max_redirects=0)
        headers = {k: v for k, v in response.headers.items() if k != "clear-site-data"}
        route.fulfill(response=response, headers=headers)

    page = phone(owner)
    # Chromium trusts loopback as it does HTTPS, so it would obey the header here.
    page.route(f"**{reverse('account_logout')}", without_the_header)
    page.goto(reverse("account"))
    page.evaluate("localStorage.setItem('entry', 'Ada Quill')")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_text("You have signed out.").wait_for()
    page.wait_for_load_state()
    assert page.evaluate("localStorage.length") == 0
