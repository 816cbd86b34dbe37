"""Code in step, as a visitor uses it."""


def lit(page):
    return " ".join(page.locator(".bh-ran").all_inner_texts())


def values(page):
    return " ".join(" ".join(page.locator(".bh-values > div").all_text_contents()).split())


def test_code_steps_with_no_server_keeps_a_quiz_closed_and_goes_offline(visit, tmp_path):
    page = visit.page
    visit.open("/clustering?lab=em&mode=coins&step=1")
    visit.press("Code")
    page.wait_for_selector(".bh-ran")
    assert "model.e_step" in lit(page) and "model.m_step" not in lit(page)
    assert visit.address["code"] == "1"
    assert page.locator(".bh-board > .bh-panel:visible").count() == 2 and visit.worked

    visit.press("Last step")
    page.wait_for_selector('[data-loaded="7"]')
    visit.press("First step")
    asked = []
    page.on("request", lambda request: "frames" in request.url and asked.append(request.url))
    visit.press("Next step")
    assert "model.m_step" in lit(page) and "0.4 → 0.4064" in values(page) and not asked

    path = tmp_path / "lab.html"
    path.write_bytes(visit.download(lambda: visit.share("offline")))
    page.keyboard.press("Escape")
    visit.press("Quiz")
    assert page.locator(".bh-source").is_visible() and not lit(page) and not values(page)

    page.goto(path.as_uri())
    page.wait_for_selector(".bh-ran")
    assert "0.4 → 0.4064" in values(page)
    page.get_by_role("button", name="Code", exact=True).click()
    page.wait_for_selector(".bh-listing", state="detached")
    assert not visit.errors
