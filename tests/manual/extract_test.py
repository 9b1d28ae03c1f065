"""No block can be left out of the manual's program unnoticed."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


def extract(markdown: str, *options: str) -> str:
    """The program, or else the error."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "page.md").write_text(markdown)
        script = Path(__file__).resolve().with_name("extract.py")
        run = subprocess.run([sys.executable, str(script), *options, "out.cpp", "page.md"], cwd=folder,
                             capture_output=True, text=True)
        return run.stderr if run.returncode else Path(folder, "out.cpp").read_text()


class Extraction(unittest.TestCase):
    def test_takes_blocks_that_have_no_marker(self) -> None:
        program = extract("```cpp\none();\n```\n- item\n  ~~~glsl\n  two();\n  ~~~\n```sh\nthree\n```\n")
        self.assertIn('#line 2 "page.md"\none();', program)
        self.assertRegex(program, r"gpu\.program\(.*two\(\);")
        self.assertNotIn("three", program)

    def test_gives_each_block_to_one_build(self) -> None:
        page = "<!-- web -->\n```cpp\nbrowser();\n```\n```cpp\ndesktop();\n```\n"
        self.assertEqual(re.findall("browser|desktop", extract(page)), ["desktop"])
        self.assertEqual(re.findall("browser|desktop", extract(page, "--web")), ["browser"])

    def test_refuses_what_might_be_code_or_a_marker(self) -> None:
        for markdown, error in {
            "```\nf();\n```\n": "page.md:2: the block's language is ''",
            "```c++\nf();\n```\n": "page.md:2: the block's language is 'c++'",
            "```cpp\nf();\n": "page.md:1: put code between two fences",
            "Text\n\n    f();\n": "page.md:3: put code between two fences",
            "<!-- chekc: f(); -->\n```cpp\n```\n": "page.md:1: a block's markers are",
            "<!-- given: a -->\n<!-- given: b -->\n```cpp\n```\n": "page.md:2: a block's markers are",
            "```cpp\n```\n<!-- check: f(); -->\n": "page.md:3: this marker is not above",
            "<!-- web -->\n```html\n```\n```cpp\n```\n": "page.md:1: this marker is not above",
        }.items():
            self.assertIn(error, extract(markdown))
