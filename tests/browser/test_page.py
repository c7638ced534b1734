"""The HTML report, used as a reader would use it. Times are printed, never asserted."""

import base64
import re
import tempfile
import unittest
from pathlib import Path

import chromium
import reports
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

SCREENSHOTS = Path(__file__).resolve().parents[2] / "target" / "browser"

# Both answer with the milliseconds until the next frame has been drawn.
WHEN_DRAWN = "requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));"
TIME_LOAD = "const [done, start] = [arguments[0], 0];" + WHEN_DRAWN
TIME_SEARCH = f"""
    const [[words, done], start, box] = [arguments, performance.now(), document.querySelector("#words")];
    box.value = words;
    box.dispatchEvent(new Event("input"));
    {WHEN_DRAWN}
"""


def contrast(*colours):
    """The WCAG ratio of two `rgb(…)` colours."""

    def luminance(colour):
        parts = (int(part) / 255 for part in re.findall(r"\d+", colour))
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return sum(weight * part for weight, part in zip([0.2126, 0.7152, 0.0722], linear))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.hostile = reports.hostile(root / "hostile")
        cls.classroom = reports.classroom(root / "classroom")
        cls.course = reports.course(root / "course")
        cls.setter = reports.setter(root / "setter")
        cls.school = reports.school(root / "school", cls.classroom)
        cls.failures = reports.failures(root / "failures")
        cls.browser = cls.enterClassContext(chromium.start(root / "profile"))
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [], "a script failed, or the policy refused something")

    def open(self, page, scheme="light", fragment=""):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        # Or the browser would only follow the address's fragment.
        self.browser.get("about:blank")
        self.browser.get(page.as_uri() + fragment)

    def as_a_phone(self):
        phone = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def is_in_sight(self, node):
        """Whether all of it is on the screen, and nothing covers either end."""
        script = """
            const { left, right, top, bottom } = arguments[0].getBoundingClientRect();
            const at = (x) => document.elementFromPoint(x, (top + bottom) / 2);
            return [left + 2, right - 2].every((x) => arguments[0].contains(at(x)));
        """
        return self.browser.execute_script(script, node)

    def search(self, words):
        self.one("#clear").click()
        self.one("#words").send_keys(words)
        return sorted(set(self.texts("summary .badge")))

    def wait_for(self, selector, texts):
        WebDriverWait(self.browser, 20).until(lambda _: self.texts(selector) == texts)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        return self.browser.switch_to.active_element

    def choose(self, select, value):
        Select(self.one(select)).select_by_value(value)

    def open_every_result(self):
        self.browser.execute_script("document.querySelectorAll('summary').forEach((line) => line.click())")

    def shoot(self, name):
        size = self.browser.execute_cdp_cmd("Page.getLayoutMetrics", {})["cssContentSize"]
        clip = {**size, "height": min(size["height"], 2000), "scale": 1}
        shot = self.browser.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True})
        (SCREENSHOTS / f"{name}.png").write_bytes(base64.b64decode(shot["data"]))

    def test_the_totals_and_the_matrix_tell_verdicts_in_words(self):
        self.open(self.classroom)
        self.assertEqual(self.one("#status").text, "✗ Failed")
        self.assertEqual(self.texts("#totals div"), ["passed79", "failed6"])
        self.assertEqual(self.texts("thead th"), ["Solution", "Points", "Larger", "Product", "Sum"])
        self.assertEqual(self.texts("tbody th"), reports.STUDENTS)
        self.assertEqual(self.texts("tbody tr:nth-child(2) td"), ["8 / 15", "✓ AC 5/5", "✗ WA 3/5", "–"])
        self.assertEqual(self.texts("tfoot td"), ["", "5 of 6", "4 of 6", "4 of 6"])
        self.choose("#rank", "points")
        self.assertEqual(self.texts("tbody .points"), [f"{points} / 15" for points in [15, 15, 14, 14, 13, 8]])
        self.assertFalse(self.one("#legend").is_displayed())

    def test_a_class_has_a_row_for_everyone_and_a_view_by_case(self):
        self.open(self.course)
        self.shoot("course")
        self.assertEqual(self.texts("tbody .points")[3:], ["5 / 6", "0 / 6"])
        self.assertIn("essay.pdf", self.texts("tbody .note")[4])
        self.assertEqual(self.texts("#cases .name"), ["reading 2 · Sum", "reading 1 · Sum", "secret 1 · Sum, hidden"])
        self.assertEqual(self.texts("#cases .figure")[:2], ["2 of 4 failed: 2 WA", "1 of 4 failed: 1 TLE"])
        self.one("#cases .chart button").click()
        self.assertEqual(self.texts("summary .case"), ["reading 2"] * 4)

    def test_a_setters_solutions_are_told_apart_and_a_green_failure_is_explained(self):
        self.open(self.setter)
        self.shoot("setter")
        names = ["counts.py", "overflows.c", "sum.c"]
        for selector in ["#matrix tbody th", "summary .author", "#times strong"]:
            self.assertEqual(sorted(set(self.texts(selector))), names)
        self.assertIn("declared to fail", self.one("#legend").text)
        self.assertRegex(" ".join(self.texts("#matrix button.passed")), r"✓ WA \d+/\d+ as declared")

    def test_every_stop_of_the_tab_key_shows_its_focus(self):
        self.open(self.classroom)
        stops = [self.press(Keys.TAB).value_of_css_property("outline-style") for _ in range(32)]
        self.assertEqual(stops, ["solid"] * 32)
        self.assertEqual(self.browser.switch_to.active_element.tag_name, "summary")

    def test_the_filter_narrows_the_list(self):
        self.open(self.classroom)
        self.assertEqual([badge[0] for badge in self.texts("summary .badge")[:7]], [*"✗✗✗✗✗✗✓"])
        self.choose("#verdict", "failed")
        self.assertEqual(self.one("#count").text, "6 of 85 results")
        self.choose("#order", "time")
        self.assertEqual(self.texts("summary .badge")[0], "✗ TLE")
        self.one("#words").send_keys("nothing has this")
        self.assertEqual(self.texts("summary"), [])
        self.one("#clear").click()
        self.assertEqual(self.one("#count").text, "85 results")

    def test_a_verdict_is_found_by_its_code_or_in_words(self):
        self.open(self.classroom)
        for words, found in {"wrong answer": "WA", "Wrong": "WA", "RE": "RE", "runtime error": "RE", "tle s04": "TLE"}.items():
            self.assertEqual(self.search(words), [f"✗ {found}"], words)
        self.assertEqual(self.search("wa s04"), [])

    def test_each_solutions_slowest_time_is_set_against_the_limit(self):
        self.open(self.classroom)
        self.assertEqual(self.texts("#times .name")[0], "s04 · Sum")
        track, bars = self.one("#times .track").rect, self.browser.find_elements(By.CSS_SELECTOR, "#times .track span")
        limit = float(self.browser.execute_script("return times.style.getPropertyValue('--limit')")) * track["width"]
        self.assertTrue(bars[0].rect["width"] >= limit - 1 > bars[1].rect["width"])
        self.one("#times .chart button").click()
        self.assertEqual(self.texts("[open] .input pre"), ["250 13"])

    def test_a_sleeper_shows_how_long_it_slept(self):
        self.open(self.course)
        self.assertRegex(self.texts("#times .figure")[0], r"^idle: stopped after [\d.]+ s, with [\d.]+ [mµ]s of CPU time")
        self.search("TLE")
        self.assertRegex(self.texts("summary .time")[0], r"^idle, [\d.]+ s")

    def test_a_long_input_opens_at_the_line_that_matters(self):
        self.open(self.course)
        self.one("#cases .chart button").click()
        self.assertNotIn("1000 1", self.one("[open] .input pre").text)
        self.one("[open] .input button").click()
        self.shoot("long-input")
        whole = self.one("[open] .input pre")
        self.assertEqual(self.texts("[open] .input pre span")[1].splitlines()[300], "1000 1")
        self.assertAlmostEqual(whole.get_property("scrollTop") / whole.get_property("scrollHeight"), 0.75, delta=0.01)

    def test_back_reload_and_a_link_keep_the_view(self):
        self.open(self.classroom)
        self.choose("#rank", "points")
        ranked = self.texts("tbody th")
        self.one("tbody tr:last-child .failed").click()
        link = self.one("[open] a").get_attribute("href")
        for leave_and_return in [self.browser.refresh, lambda: (self.browser.get("about:blank"), self.browser.back())]:
            leave_and_return()
            self.wait_for("[open] .input pre", ["40 70"])
            self.assertEqual((self.one("#rank").get_property("value"), self.texts("tbody th")), ("points", ranked))
        self.browser.back()
        self.wait_for("#count", ["85 results"])
        self.browser.back()
        self.wait_for("tbody th", reports.STUDENTS)
        self.assertEqual(self.one("#rank").get_property("value"), "")

        self.open(self.classroom, fragment=link[link.index("#") :])
        self.assertEqual(self.texts("[open] .input pre"), ["40 70"])
        self.assertTrue(self.is_in_sight(self.one("[open] summary")))

    def test_an_address_with_nonsense_in_it_shows_the_page(self):
        self.open(self.classroom, fragment="#order=constructor&page=-3&rows=1e99&open=x&rank=%&cases=NaN")
        self.assertEqual((len(self.texts("summary")), self.texts("tbody th")), (50, reports.STUDENTS))

    def test_next_goes_to_the_top_of_its_page(self):
        self.open(self.classroom)
        self.one("#results .pager button:last-child").click()
        self.assertEqual(len(self.texts("summary")), 35)
        self.assertTrue(self.is_in_sight(self.one("summary")))
        self.browser.refresh()
        self.assertEqual(self.one("#results .pager span").text, "51–85 of 85")

    def test_users_text_stays_text(self):
        self.open(self.hostile)
        self.open_every_result()
        shown = reports.MARKUP + r"\x1b[31m\u{202e}"
        self.assertEqual(self.browser.title, "! Error: judge report")
        self.assertEqual(self.texts("img, b"), [])
        self.assertNotRegex(self.texts("main")[0], "[\x1b\u202e]")
        self.assertIn(reports.MARKUP, self.one("#errors li").text)
        self.assertIn("right.py is declared to get", self.one("#unmet li").text)
        self.assertIn(reports.MARKED_UP_AUTHOR.replace("\u202e", r"\u{202e}.py"), self.texts("tbody th"))
        self.assertIn(shown + " 1", self.texts("summary .case"))
        self.assertIn(shown, self.texts(".input pre"))
        self.assertIn(shown, [text.strip() for text in self.texts(".stderr pre")])
        self.assertIn(reports.MARKUP, self.one(".dialogue pre").text)
        self.assertIn("n = 9223372036854775805", self.texts(".input pre"))
        self.assertIn("−     9223372036854775807", self.texts(".row"))
        self.assertIn("+     9223372036854775806", self.texts(".row"))

    def test_the_page_may_load_nothing(self):
        self.open(self.hostile)
        self.assertEqual(self.texts("[src], [href]:not([href^='#'])"), [])
        refused = """
            document.addEventListener("securitypolicyviolation", (event) => arguments[0](event.effectiveDirective));
            fetch("data:,").then(() => arguments[0]("loaded"), () => {});
        """
        self.assertEqual(self.browser.execute_async_script(refused), "connect-src")
        self.browser.get_log("browser")

    def test_light_and_dark_are_both_legible(self):
        backgrounds = set()
        for scheme in ["light", "dark"]:
            self.open(self.classroom, scheme)
            self.shoot(f"class-{scheme}")
            background = self.one("#results").value_of_css_property("background-color")
            backgrounds.add(background)
            for selector in ["h2", ".dim", ".badge.passed", ".badge.failed"]:
                self.assertGreater(contrast(self.one(selector).value_of_css_property("color"), background), 4.5)
            self.one("tbody tr:nth-child(2) .failed").click()
            self.shoot(f"failure-{scheme}")
            self.open(self.hostile, scheme)
            self.open_every_result()
            self.shoot(f"hostile-{scheme}")
        self.assertEqual(len(backgrounds), 2)

    def test_a_phone_needs_no_sideways_scrolling_and_cuts_no_name(self):
        self.as_a_phone()
        cut = "return [...document.querySelectorAll('th, .name, .figure, .author, .case')].filter((node) => node.scrollWidth > node.clientWidth + 1)"
        feedback = self.course.with_name("feedback") / f"{reports.LONG_NAME} C.html"
        for name, page in {"hostile": self.hostile, "course": self.course, "setter": self.setter, "feedback": feedback}.items():
            self.open(page)
            self.open_every_result()
            self.shoot(f"phone-{name}")
            self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
            self.assertEqual(self.browser.execute_script(cut), [], name)

    def test_on_a_phone_the_points_are_in_sight_and_the_arrows_reach_every_cell(self):
        self.as_a_phone()
        self.open(self.course)
        self.assertTrue(self.is_in_sight(self.one("tbody .points")))
        self.assertEqual(self.press(Keys.TAB, Keys.TAB).text, "6 / 6")
        for key in [Keys.RIGHT] * 4 + [Keys.LEFT] * 4 + [Keys.DOWN] * 4 + [Keys.RIGHT]:
            self.assertTrue(self.is_in_sight(self.press(key)))
        self.assertIn("essay.pdf", self.press().text)

    def test_a_students_page_needs_no_script(self):
        self.open(self.course.with_name("feedback") / f"{reports.LONG_NAME} C.html")
        self.shoot("feedback")
        self.assertEqual((self.one(".total").text, self.texts("script")), ("4 / 6 points", []))
        self.assertIn("hidden case 1✗ WA, wrong answer0 / 1", self.texts(".case"))

    def open_large(self, page, words):
        """Searches for the words, and sees that the page draws only a part of what it holds."""
        self.open(page)
        load = self.browser.execute_async_script(TIME_LOAD)
        self.shoot(page.parent.name)
        self.assertEqual(len(self.texts("summary")), 50)
        self.assertLess(self.browser.execute_script("return document.querySelectorAll('*').length"), 15_000)
        times = [self.browser.execute_async_script(TIME_SEARCH, text) for text in ["case", words]]
        size = page.stat().st_size / 2**20
        print(f"\n{page.parent.name}: {size:.1f} MiB, load {load:.0f} ms, filter {max(times):.0f} ms")

    def test_the_last_of_20000_failures_has_its_diff(self):
        self.open_large(self.failures, "-20000")
        self.assertEqual(self.one("#count").text, "1 of 20,000 results")
        self.open_every_result()
        self.assertEqual(self.texts(".row.expected"), ["−     -20000"])
        self.one("#clear").click()
        self.one("#results .pager button:last-child").send_keys(Keys.ENTER)
        self.assertEqual(self.one("#results .pager span").text, "51–100 of 20,000")
        self.assertEqual(self.texts("summary .case")[0], "case 51")

    def test_a_merged_school_is_paged(self):
        self.open_large(self.school, "235/class/s06")
        self.assertEqual(self.one("#count").text, "15 of 20,060 results")
        for _ in range(4):
            self.one("#matrix .pager button:last-child").send_keys(Keys.ENTER)
        self.assertEqual(self.texts("tbody th")[-1], "s06 235")
