import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(params=[1280, 360], ids=["wide", "narrow"])
def page(request, browser, built):
    """Fails if the page asks for anything else, or logs an error."""
    page = browser.new_page(viewport={"width": request.param, "height": 720}, offline=True)
    requests, errors = [], []
    page.on("request", lambda each: requests.append(each.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto((built / "report.html").as_uri())
    yield page
    page.close()
    assert (requests, errors) == ([(built / "report.html").as_uri()], [])


def test_the_verdict_is_on_the_first_screen_and_nothing_spills_sideways(page):
    first = page.locator(".verdict").first
    box = first.bounding_box()
    assert first.inner_text().startswith("production: not settled")
    assert box["y"] + box["height"] < 720
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")


def test_heat_follows_the_rate(page):
    cells = page.locator(".faults-authored tr", has_text="wrong_number").locator("td")
    assert cells.all_inner_texts() == ["0%", "100%", "50%"]
    colours = cells.evaluate_all("cells => cells.map(cell => getComputedStyle(cell).backgroundColor)")
    none, full, half = (float(colour.rstrip(")").split(",")[-1]) for colour in colours)
    assert none < half < full


def test_filters_narrow_the_findings_to_one_with_its_span_marked(page):
    shown = page.locator(".finding:visible")
    everything = shown.count()
    counts = [everything]
    for name, label in (("grader", "lenient"), ("source", "authored"), ("kind", "wrong_number")):
        page.select_option(f"select[name={name}]", label=label)
        counts.append(shown.count())
    assert counts[0] > counts[1] > counts[2] > counts[3] == 1
    shown.evaluate("finding => finding.open = true")
    assert shown.locator("mark").inner_text() == "$777"
    assert "production, which failed this answer" in shown.inner_text()
    page.select_option("select[name=mistake]", label="false fail")
    assert shown.count() == 0
    page.get_by_role("button", name="Show all").click()
    assert shown.count() == everything


def test_answers_stay_text(page, odd):
    assert page.locator("script, img").count() == 0
    assert odd in page.locator(".finding pre").all_text_contents()
