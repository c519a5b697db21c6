import shutil
import threading
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect, sync_playwright

from kgbuild.explorer.server import Server


@pytest.fixture(scope="module")
def server(sample):
    with Server(sample.folder, 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def page(server):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("this needs Chromium")
    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(executable_path=chromium).new_page()
        problems = []
        opened.on("pageerror", lambda error: problems.append(error))
        opened.on("request", lambda r: r.url.startswith(server.url) or problems.append(r.url))
        opened.goto(server.url)
        expect(opened.locator(".fact").first).to_be_visible()
        yield opened
        assert problems == []


def find(page, name):
    page.fill("#words", name)
    page.press("#words", "Enter")
    expect(page.locator(".entity.open")).to_contain_text(name)


def test_a_fact_shows_its_evidence(page):
    find(page, "Marit Ellingboe")
    page.locator(".fact", has_text="She had led").click()
    expect(page.locator("blockquote mark.subject")).to_have_text("She")
    expect(page.locator("dd", has_text="She → Marit Ellingboe")).to_be_visible()
    page.click("text=Show the document")
    page.locator(".text .chain", has_text="She").first.click()
    expect(page.locator(".text .lit")).to_have_text(["Marit Ellingboe", "She", "her"])


def test_filters_and_expanding(page):
    find(page, "Ada Orlo")
    expect(page.locator(".fact.qualified", has_text="Peru")).to_contain_text("negated")
    page.check("[name=asserted]")
    page.select_option("[name=label]", "Temporal")
    page.fill("[name=from]", "2003")
    page.press("[name=from]", "Tab")
    expect(page.locator(".fact")).to_have_text(["Ada Orlo visited Norway in 2005"])
    find(page, "Tessaly Brune")
    page.fill("[name=from]", "")
    page.press("[name=from]", "Tab")
    page.locator(".entity", has_text="Tarn Shipping").click()
    expect(page.locator(".fact", has_text="Dunmere Holdings acquired")).to_be_visible()


def test_markup_is_text_and_marks_follow_emoji(page):
    find(page, "Ada Orlo")
    page.locator(".fact", has_text="wrote").first.click()
    page.click("text=Show the document")
    expect(page.locator(".text")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator(".text .chain", has_text="Lind").first).to_have_text("Bo Lind")
    expect(page.locator("body script")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "evil.example", 403),
        ("/api/overview", "127.0.0.1.evil.example", 403),
        ("/../server.py", "localhost", 404),
        ("/graph.sqlite", "localhost", 404),
        ("/api/document?id=../x", "localhost", 400),
    ],
)
def test_the_server_keeps_to_this_machine_and_its_graph(server, path, host, status):
    assert server.server_address[0] == "127.0.0.1"
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers={"Host": f"{host}:{server.server_port}"})
    assert connection.getresponse().status == status
