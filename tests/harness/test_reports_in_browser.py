"""The pages in a real browser: Chromium, with its driver on the PATH."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from sample_results import case, every_standing, hostile, results
from sycl_litmus.reports import write_comparison, write_reports

DRIVER = shutil.which("chromedriver")
pytestmark = [
    pytest.mark.skipif(not DRIVER, reason="chromedriver is not on the PATH"),
    pytest.mark.xdist_group("browser"),
]


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as chromium:
        yield chromium


@pytest.fixture
def show(browser, tmp_path):
    def load(*runs, fragment="", width=1200, scheme="light"):
        if runs[1:]:
            write_comparison({f"run {n}": run for n, run in enumerate(runs)}, tmp_path)
        else:
            write_reports(runs[0], tmp_path)
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        browser.get((tmp_path / "report.html").as_uri() + fragment)

    yield load
    # A script error, or anything that the page's policy had to block, is logged here.
    assert browser.get_log("browser") == []


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def visible_rules(browser):
    rules = browser.find_elements(By.CSS_SELECTOR, "[data-tags]")
    return [rule.get_attribute("id") for rule in rules if rule.is_displayed()]


def choose_filter(browser, tag):
    find(browser, f"label:has([value='{tag}'])").click()


def test_search_and_filters_combine(browser, show):
    show(every_standing())
    assert len(visible_rules(browser)) == 7
    choose_filter(browser, "broken")
    assert visible_rules(browser) == ["buffer.copies", "queue.drains"]
    find(browser, "[type=search]").send_keys("Element 7")
    assert visible_rules(browser) == ["buffer.copies"]
    find(browser, "[type=search]").send_keys(" nothing")
    assert find(browser, "#no-match").is_displayed()


def test_a_link_opens_its_rule_even_if_a_filter_hides_it(browser, show):
    show(every_standing(), fragment="#buffer.copies")
    rule = browser.find_element(By.ID, "buffer.copies")
    assert "element 3 is 0" in rule.text
    choose_filter(browser, "no-break-found")
    browser.execute_script("scrollTo(0, 0)")
    find(browser, "#fault-2 summary").click()
    find(browser, "#fault-2 a[href='#queue.drains']").click()
    assert "Known fault." in browser.find_element(By.ID, "queue.drains").text


def test_a_fault_is_copied_as_a_bug_report(browser, show):
    show(every_standing(), fragment="#fault-1")
    assert "int main() { return 1; }" in find(browser, "#fault-1").text
    browser.execute_script("navigator.clipboard.writeText = async (text) => (window.copied = text)")
    find(browser, "#fault-1 button").click()
    copied = browser.execute_script("return window.copied")
    for part in ("acme 1.0", "every element is 7", "element 3 is 0", "int main() { return 1; }"):
        assert part in copied


def test_markup_from_a_case_is_shown_and_nothing_is_fetched(browser, show):
    show(hostile(), fragment="#a.b")
    assert "<script>document.title='run'</script>" in browser.find_element(By.ID, "a.b").text
    assert len(browser.find_elements(By.CSS_SELECTOR, "script, img")) == 1
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.mark.parametrize("runs", [1, 4])
def test_it_fits_a_phone_in_dark_mode(browser, show, runs):
    show(*[every_standing()] * runs, fragment="#buffer.copies", width=360, scheme="dark")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert find(browser, "body").value_of_css_property("background-color") == "rgba(15, 19, 24, 1)"


def test_a_comparison_filters_down_to_the_differences(browser, show):
    other = results(case("buffer.waits/1d"), case("buffer.copies/1d"), name="other")
    show(every_standing(), other)
    choose_filter(browser, "differs")
    assert visible_rules(browser) == ["buffer.copies"]
    assert "broken" in browser.find_element(By.ID, "buffer.copies").text
