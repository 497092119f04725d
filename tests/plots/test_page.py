"""The page in headless Chromium."""

import base64
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from made_up_study import HOSTILE_NAMES

webdriver = pytest.importorskip("selenium.webdriver")

LAPTOP, PHONE = 1280, 360
SCREEN_HEIGHT, PAPER = 740, 700


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not driver:
        pytest.skip("needs chromium and chromedriver on the PATH")
    if Path(chromium).resolve().name == "snap":
        pytest.skip("Chromium is a snap, which cannot read the tests' temporary folder")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    quiet = ("gpu", "quic", "background-networking", "component-update", "sync", "dev-shm-usage")
    for flag in ("--headless", "--no-first-run", *(f"--disable-{what}" for what in quiet)):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=webdriver.chrome.service.Service(driver), options=options) as one:
        yield one


def visit(browser, folder, width=LAPTOP, scheme="light", media="screen", unfold=True):
    """Returns the addresses that the page asked for."""
    screen = {"width": width, "height": SCREEN_HEIGHT, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get((folder / "index.html").as_uri())
    if unfold:
        browser.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    events = (json.loads(entry["message"])["message"] for entry in browser.get_log("performance"))
    requests = (one["params"] for one in events if one["method"] == "Network.requestWillBeSent")
    return {one["request"]["url"] for one in requests if one["documentURL"].startswith("file:")}


def column(browser, table, number):
    cells = f"#table-{table} tbody tr:not([hidden]) td:nth-child({number})"
    script = "return Array.from(document.querySelectorAll(arguments[0]), one => one.textContent)"
    return browser.execute_script(script, cells)


@pytest.mark.parametrize("report", ["default_report", "hostile_report"])
@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_is_offline_sound_and_fits(browser, request, report, width):
    folder = request.getfixturevalue(report)
    assert visit(browser, folder, width) - {"data:,"} == {(folder / "index.html").as_uri()}
    assert browser.get_log("browser") == []
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width


def test_figures_are_legible_and_uncut_on_a_phone(browser, default_report):
    visit(browser, default_report, PHONE)
    smallest, cut = browser.execute_script("""
        let smallest = Infinity, cut = [];
        for (const text of document.querySelectorAll(".panels text")) {
          const svg = text.ownerSVGElement, frame = svg.getBoundingClientRect();
          const scale = frame.width / svg.viewBox.baseVal.width, box = text.getBoundingClientRect();
          smallest = Math.min(smallest, scale * parseFloat(getComputedStyle(text).fontSize));
          if (box.left < frame.left - 2 || box.right > frame.right + 2) cut.push(text.textContent);
        }
        return [smallest, cut];""")
    assert smallest >= 7
    assert cut == []


def test_tables_sort_by_value_and_not_by_spelling(browser, default_report):
    def seconds(text):
        number, unit = text.strip("()").split()
        return float(number) * {"s": 1, "ms": 1e-3, "µs": 1e-6}[unit]

    visit(browser, default_report)
    contenders = column(browser, "hidato-par2", 1)
    scores = dict(zip(contenders, column(browser, "hidato-par2", 3), strict=True))
    assert len({text.split()[1] for text in scores.values()}) > 1
    for number, key, reverse in (
        (1, str.lower, False),
        (3, lambda name: seconds(scores[name]), False),
        (3, lambda name: seconds(scores[name]), True),
    ):
        button = f"#table-hidato-par2 th:nth-child({number}) button"
        browser.find_element("css selector", button).click()
        keys = [key(name) for name in column(browser, "hidato-par2", 1)]
        assert keys == sorted(map(key, contenders), reverse=reverse)


def test_brackets_and_intervals_sort_as_numbers(browser, default_report):
    visit(browser, default_report)
    browser.find_element("css selector", "#table-cells th:nth-child(8) button").click()
    intervals = [text for text in column(browser, "cells", 8) if " to " in text]
    lows = [float(text.split()[0].replace(",", "")) for text in intervals]
    assert lows == sorted(lows)
    assert max(lows) > 10 > 1 > min(lows)


def test_the_listing_filters(browser, default_report):
    visit(browser, default_report)
    field = browser.find_element("css selector", "#cells input")
    for typed in ("EXACTLY z3 n:12 k:1", "z3 n=12 k=1", "n = 12, k = 1, z3", "Exactly/z3/n:12/k:1"):
        browser.execute_script("arguments[0].value = arguments[1]", field, typed)
        field.send_keys(" ")
        assert column(browser, "cells", 1) == ["Exactly z3 n:12 k:1"]
    field.send_keys("nothing")
    assert browser.find_element("css selector", "#cells output").text == "No row matches."
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert browser.find_element("css selector", "#table-cells td").is_displayed()


def test_names_stay_in_view_on_a_phone(browser, default_report):
    visit(browser, default_report, PHONE)
    moved, left = browser.execute_script("""
        const table = document.getElementById("table-cells");
        table.parentElement.scrollLeft = 300;
        return [table.parentElement.scrollLeft, table.rows[1].cells[0].getBoundingClientRect().left]
    """)
    assert moved == 300 and left >= 0


def test_any_pair_can_be_plotted(browser, hostile_report):
    visit(browser, hostile_report)
    assert len(browser.find_elements("css selector", ".pair circle")) == 1
    browser.find_element("css selector", ".pair option").click()
    assert len(browser.find_elements("css selector", ".pair circle")) == len(HOSTILE_NAMES)


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_first_screen_has_the_map_and_the_three_answers(browser, default_report, width):
    visit(browser, default_report, width)
    first = browser.find_element("id", "verdict")
    assert first.rect["y"] + first.rect["height"] <= SCREEN_HEIGHT
    assert "Naive against Seq" in first.find_element("tag name", "svg").get_attribute("aria-label")
    topics = [one.text for one in first.find_elements("class name", "topic")]
    assert topics == ["Naive against Seq", "What to use", "Hidato by SMT and SAT"]


def test_every_figure_and_table_links_to_its_files(browser, default_report):
    visit(browser, default_report)
    blocks = browser.execute_script("""
        return Array.from(document.querySelectorAll("figure, details"), block => [
          block.querySelector("svg") !== null,
          Array.from(block.querySelectorAll("a"), link => link.getAttribute("href"))])""")
    assert len(blocks) > 20
    for is_figure, links in blocks:
        assert [Path(link).suffix for link in links] == [".svg", ".pdf"] * is_figure + [
            ".csv",
            ".tex",
        ]
        assert all((default_report / link).stat().st_size for link in links)


def test_a_button_copies_its_command(browser, default_report):
    visit(browser, default_report)
    browser.find_element("css selector", "#cells pre button").click()
    field = browser.find_element("css selector", "#cells input")
    field.send_keys(webdriver.Keys.CONTROL, "v")
    command = browser.find_element("css selector", "#cells pre code").text
    assert command.startswith("bench_amk")
    assert field.get_attribute("value") == command


def test_print_drops_no_column_and_no_folded_table(browser, default_report):
    visit(browser, default_report, PAPER, media="print", unfold=False)
    folded = "document.querySelectorAll('details:not([open])').length"
    browser.execute_script(f"addEventListener('beforeprint', () => window.left = {folded})")
    browser.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1"})
    left_in_print, folded_again = browser.execute_script(f"return [window.left, {folded}]")
    assert left_in_print == 0 < folded_again
    visit(browser, default_report, PAPER, media="print")
    edges = "Array.from(document.querySelectorAll('table'), t => t.getBoundingClientRect().right)"
    assert max(browser.execute_script(f"return {edges}")) <= PAPER


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_printed_table_has_its_headings_on_every_page(browser, default_report):
    visit(browser, default_report, PAPER, media="print")
    browser.execute_script(
        "document.querySelectorAll('section:not(#cells)').forEach(s => s.remove())"
    )
    pdf = base64.b64decode(
        browser.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1-4"})["data"]
    )
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    pages = text.stdout.decode().split("\f")[1:4]
    assert len(pages) == 3 and all("Verdict" in page and "Interval" in page for page in pages)


@pytest.mark.parametrize(
    ("scheme", "media", "is_dark"),
    [("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)],
)
def test_the_page_follows_the_theme(browser, default_report, scheme, media, is_dark):
    def brightness(colour):
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    visit(browser, default_report, scheme=scheme, media=media)
    paper, inks = browser.execute_script("""
        const labels = document.querySelectorAll("#figure-growth text");
        const body = getComputedStyle(document.body);
        const fills = Array.from(labels, label => getComputedStyle(label).fill);
        return [body.backgroundColor, [body.color, ...fills]]
    """)
    assert (brightness(paper) < 128) == is_dark
    assert all(abs(brightness(ink) - brightness(paper)) > 150 for ink in inks)


def test_hostile_names_stay_text(browser, hostile_report):
    visit(browser, hostile_report)
    typed = {name.replace("%2F", "/").replace("%25", "%") for name in HOSTILE_NAMES}
    assert set(column(browser, "model-verdicts", 1)) == typed
    assert browser.title == "Which encoding to use"
    assert browser.execute_script("return [document.scripts.length, document.images.length]") == [
        1,
        0,
    ]
