"""Checks that the links in the Markdown pages resolve, and so do the pages that source files mention."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
SOURCE_FOLDERS = ("benchmarks", "cmake", "examples", "include", "scripts", "shaders", "src", "tests",
                  "web/playground")

FENCED = re.compile(r"^```.*?^```|<!--.*?-->", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'\]\(([^)\s]+)\)|<img src="([^"]+)"')
MENTION = re.compile(r"(?<![\w/.])docs/[\w-]+\.md(?:#[\w-]+)?")


def prose_of(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links_of(page: Path) -> list[str]:
    """Those to files of the project."""
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    return [link or image for link, image in LINK.findall(text) if "://" not in link + image]


def anchors_of(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link: str, page: Path) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


class Links(unittest.TestCase):
    maxDiff = None

    def test_a_missing_page_or_heading_is_noticed(self) -> None:
        readme = ROOT / "README.md"
        self.assertTrue(resolves("docs/kernels.md#the-function-gpu", readme))
        self.assertFalse(resolves("docs/kernels.md#no-such-heading", readme))
        self.assertFalse(resolves("no-such-page.md", readme))

    def test_links_resolve(self) -> None:
        broken = [f"{page.name}: {link}" for page in PAGES for link in links_of(page)
                  if not resolves(link, page)]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self) -> None:
        pages = {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
        self.assertEqual(pages - set(links_of(ROOT / "README.md")), set())

    def test_pages_that_sources_mention_exist(self) -> None:
        sources = [path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*")
                   if path.is_file() and path != Path(__file__).resolve()]
        broken = [f"{source.name}: {mention}" for source in sources
                  for mention in MENTION.findall(source.read_text(encoding="utf-8", errors="replace"))
                  if not resolves(mention, ROOT / "README.md")]
        self.assertEqual(broken, [])
