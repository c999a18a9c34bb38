import shutil

import pytest

from fleet import BROKEN, MENDED

playwright = pytest.importorskip("playwright.sync_api")

OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
MARKUP = "</pre><script>document.title='run'</script><img src=x onerror=alert(1)>"
NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        tab = browser.new_page(offline=True)
        tab.set_default_timeout(120_000)
        yield tab
        browser.close()


def test_the_page_in_a_browser(fleet, page):
    fleet.folder("two", {"a.py": BROKEN, "b.py": BROKEN})
    fleet.folder("ten", {f"m{number}.py": BROKEN for number in range(10)})
    fleet.folder("clean", {"lib.py": MENDED})
    hostile = BROKEN.replace("The picture.", MARKUP).replace("width):", f"width):  # {MARKUP}")
    fleet.folder(NAME, {f"{NAME}.py": hostile})
    fleet.batch("two", "ten", "clean", NAME, "<b>gone</b>", "--dry-run", status=1)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: complaints.append(what))
    url = (fleet.root / "out/report.html").as_uri()
    page.goto(url)

    def column(number):
        return page.locator(f"tbody td:nth-child({number})").all_inner_texts()

    assert column(1) == ["two", "ten", "clean", NAME, "<b>gone</b>"]
    page.get_by_role("button", name="param-name").click()
    assert column(3) == ["10", "2", "1", "0", "0"]
    page.get_by_role("button", name="param-name").click()
    assert column(3) == ["0", "0", "1", "2", "10"]
    assert page.inner_text("#chart").split() == ["param-name", "13"]
    assert page.locator(".bar").bounding_box()["width"] > 100
    assert "<b>gone</b>\nis neither a folder" in page.inner_text("#failures")

    assert page.locator(".diff:visible").count() == 0
    page.get_by_role("link", name=NAME).click()
    opened = page.locator("details[open]")
    assert opened.locator("mark").all_inner_texts() == ["widht", "width"]
    assert MARKUP in opened.locator(".diff").inner_text()
    assert f"def resize(image, width):  # {MARKUP}" in opened.locator(".fix").inner_text()
    assert (page.title(), page.locator("img").count()) == ("docfix batch", 0)
    assert (requests, complaints) == ([url], [])
