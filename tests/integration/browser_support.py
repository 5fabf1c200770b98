"""What the tests of mission control share: one headless Chromium, and ways to read its page."""

import json
import os
import shutil
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from devtools.mcp_client import ROOT

MARKUP = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}

AMBER, GREEN = "rgb(255, 193, 92)", "rgb(95, 214, 160)"

# Each piece of text that is cut short, leaves its panel or the window, or is under 11 px. A call's arguments are cut.
UNREADABLE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility() || element.closest("code, h1, title")) continue;
    const range = document.createRange();
    range.selectNode(node);
    const [text, panel] = [range, element.closest("section, body")].map((each) => each.getBoundingClientRect());
    const isOut = text.left < panel.left - 1 || text.right > Math.min(panel.right, innerWidth) + 1;
    const style = getComputedStyle(element);
    const isCut = style.textOverflow === "ellipsis" && element.scrollWidth > element.clientWidth;
    if (isOut || isCut || parseFloat(style.fontSize) < 11) found.push(node.data);
  }
  return document.documentElement.scrollWidth > innerWidth ? [...found, "the page scrolls sideways"] : found;
}"""

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        program = os.environ.get("KSP_MCP_TEST_BROWSER") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def strict_page(browser):
    """A script's error, a breach of the content policy or a request to another host fails the test."""

    def is_foreign(request):
        return urlsplit(request.url).hostname not in ("127.0.0.1", None)

    with closing(browser.new_page(viewport=DESKTOP)) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: is_foreign(request) and faults.append(request.url))
        yield page
        assert faults == []


def example(name, /, **changes):
    return json.loads((ROOT / "examples" / f"{name}.json").read_bytes()) | changes


def figure(page, label, panel="#instruments"):
    return page.locator(f"{panel} dt:text-is('{label}') + dd")


def picture_of(page, panel="#view"):
    address = urlsplit(page.url)
    return page.request.get(f"http://{address.netloc}/{page.locator(f'{panel} img').get_attribute('src')}").text()


def show(page, view):
    page.get_by_role("button", name=view, exact=True).click()


def assert_readable(page, *pictures):
    """Those pictures are shown at the size at which they were drawn, so their labels are too."""
    for panel in pictures:
        is_true_size = "it => it && Math.abs(it.naturalWidth - it.clientWidth) < 10"
        page.wait_for_function(f"() => ({is_true_size})(document.querySelector('{panel} img'))")
    assert page.evaluate(UNREADABLE) == []
