"""The page in headless Chromium."""

import json
import os
import shutil
from pathlib import Path

import pytest
from made_up_study import HOSTILE_NAMES

webdriver = pytest.importorskip("selenium.webdriver")

LAPTOP, PHONE = 1280, 360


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


def visit(browser, folder, width=LAPTOP):
    """Returns the addresses that the page asked for."""
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get((folder / "index.html").as_uri())
    browser.execute_script(
        "for (const one of document.querySelectorAll('details')) one.open = true"
    )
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
        number, unit = text.split()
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


def test_the_listing_filters(browser, default_report):
    visit(browser, default_report)
    browser.find_element("css selector", "#cells input").send_keys("EXACTLY z3 n:12 k:6")
    assert column(browser, "cells", 1) == ["Exactly z3 n:12 k:6"]


def test_hostile_names_stay_text(browser, hostile_report):
    visit(browser, hostile_report)
    typed = {name.replace("%2F", "/").replace("%25", "%") for name in HOSTILE_NAMES}
    assert set(column(browser, "model-verdicts", 1)) == typed
    assert browser.title == "Which encoding to use"
    assert browser.execute_script("return [document.scripts.length, document.images.length]") == [
        1,
        0,
    ]
