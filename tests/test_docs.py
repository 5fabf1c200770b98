"""The manual's links lead somewhere, its two READMEs agree, and its tables name all that Core knows."""

import re
import unittest
from urllib.parse import unquote

from test_sources import ROOT, source_files

CORE = ROOT / "ksp-plugin" / "src" / "Core"
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def text_of(*paths):
    return "".join((ROOT / path).read_text("utf-8") for path in paths)


def links(text):
    return re.findall(r"\]\(([^)\s]+)\)", FENCED.sub("", text))


def anchors(text):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", text), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def is_dead(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return not target.exists() or bool(anchor and anchor not in anchors(text_of(target)))


class DocsTests(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        pages = [path for path in source_files() if path.suffix == ".md"]
        local = [(page, link) for page in pages for link in links(text_of(page)) if "://" not in link]
        self.assertIn((ROOT / "README.md", "#what-is-proven"), local)
        self.assertEqual([each for each in local if is_dead(*each)], [])

    def test_a_missing_file_or_heading_is_noticed(self):
        for link in ("docs/absent.md", "docs/tools.md#absent", "#absent"):
            self.assertTrue(is_dead(ROOT / "README.md", link), link)

    def test_the_readme_leads_to_every_page(self):
        pages = {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
        self.assertEqual(pages - set(links(text_of("README.md"))), set())

    def test_the_chinese_readme_has_the_sections_links_and_tools_of_the_english(self):
        def outline(text):
            pages = [link for link in links(text) if not link.startswith(("#", "README"))]
            return len(anchors(text)), text.count("\n|"), sorted(pages), sorted(re.findall(r"ksp_\w+", text))

        self.assertEqual(outline(text_of("README.zh-CN.md")), outline(text_of("README.md")))

    def test_the_readmes_headline_figures_stand_in_the_measurements(self):
        def figures(readme):
            _, _, results, *_ = re.split(r"^## ", text_of(readme), flags=re.MULTILINE)
            return set(NUMBER.findall(results))

        self.assertTrue(figures("README.md"))
        self.assertLessEqual(figures("README.md"), set(NUMBER.findall(text_of("benchmarks/README.md"))))
        self.assertEqual(figures("README.zh-CN.md"), figures("README.md"))

    def test_every_finding_of_the_analysis_is_explained(self):
        sources = text_of(*(CORE / "Analysis").rglob("*.cs"))
        codes = set(re.findall(r'Finding\.(?:Error|Warning)\(\s*"(\w+)"', sources))
        self.assertIn("will_flip", codes)
        self.assertEqual(codes - set(re.findall(r"`(\w+)`", text_of("docs/analysis.md"))), set())
