"""Usage: extract.py [--web] OUTPUT.cpp PAGE.md...

Joins the code blocks of Markdown pages into one program, which runs them. docs/development.md describes the
markers. With --web it takes the blocks that are marked `web`, and otherwise all the others.
"""

import argparse
import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

COMPILED = ("cpp", "glsl", "opencl")
NOT_COMPILED = ("sh", "cmake", "text", "html", "js", "json", "python")
MARKERS = ("given", "check", "parameters", "global", "web")

PIECE = re.compile(
    r"^[ \t>]*(?P<fence>```+|~~~+)(?P<language>[^\n]*)\n(?P<code>.*?)^[ \t>]*(?P=fence)[ \t]*$"
    r"|^[ \t]*<!--\s*(?P<marker>\w*):?(?P<value>.*?)-->"
    r"|(?P<stray>```|~~~|<pre\b|(?<=\n\n)(?: {4}|\t))",
    re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^[ \t]*#include[^\n]*", re.MULTILINE)


class ManualError(Exception):
    pass


@dataclass
class Text:
    page: Path
    line: int
    text: str

    def place(self) -> str:
        return f"{self.page}:{self.line}"

    def as_cpp(self) -> str:
        """Without its #includes, and so that the compiler's messages name the page."""
        return f"#line {self.line} {json.dumps(str(self.page))}\n{INCLUDE.sub('', self.text)}\n"

    def as_literal(self) -> str:
        return f'R"manual({self.text})manual"'


@dataclass
class Block:
    language: str
    code: Text
    markers: dict[str, Text] = field(default_factory=dict)

    def hidden(self, marker: str) -> str:
        return self.markers[marker].as_cpp() if marker in self.markers else ""

    def includes(self) -> list[str]:
        texts = [*self.markers.values(), *([self.code] if self.language == "cpp" else [])]
        implied = ["#include <fragpu/opencl.hpp>"] if self.language == "opencl" else []
        return implied + [line.strip() for each in texts for line in INCLUDE.findall(each.text)]

    def is_program(self) -> bool:
        return self.language == "cpp" and "int main()" in self.code.text


def blocks_of(page: Path) -> list[Block]:
    """Refuses whatever could be code that would not be compiled."""
    source = page.read_text(encoding="utf-8")
    blocks = []
    markers: dict[str, Text] = {}
    for piece in PIECE.finditer(source):
        group = next(name for name in ("code", "value", "stray") if piece[name] is not None)
        text = Text(page, source.count("\n", 0, piece.start(group)) + 1, piece[group])
        if group == "stray":
            raise ManualError(f"{text.place()}: put code between two fences, with its language")
        if group == "value":
            if piece["marker"] not in MARKERS or piece["marker"] in markers:
                raise ManualError(f"{text.place()}: a block's markers are {', '.join(MARKERS)}, each once")
            markers[piece["marker"]] = text
            continue
        language = piece["language"].strip()
        if language in COMPILED:
            blocks.append(Block(language, text, markers))
            markers = {}
        elif language not in NOT_COMPILED:
            known = ", ".join(COMPILED + NOT_COMPILED)
            raise ManualError(f"{text.place()}: the block's language is '{language}'; give one of {known}")
        elif markers:
            break
    for unused in markers.values():
        raise ManualError(f"{unused.place()}: this marker is not above a block that is compiled")
    return blocks


def statements_of(block: Block) -> str:
    if block.language == "opencl":
        name = re.search(r"kernel\s+void\s+(\w+)", block.code.text)
        if not name:
            raise ManualError(f"{block.code.place()}: the block has no __kernel function")
        return ("const opencl::Device device;\n"
                f'const opencl::Kernel original = device.kernel({block.code.as_literal()}, "{name[1]}");\n')
    if block.language == "glsl":
        parameters = block.markers["parameters"].as_literal() if "parameters" in block.markers else '""'
        return f"const GPUProgram kernel = gpu.program({parameters}, {block.code.as_literal()});\n"
    return block.code.as_cpp()


def program_of(pages: list[list[Block]]) -> str:
    includes = dict.fromkeys(line for blocks in pages for block in blocks for line in block.includes())
    programs, functions, calls = "", "", ""
    for number, blocks in enumerate(filter(None, pages)):
        body, depth = "", 0
        for block in blocks:
            body += f"manual::begin({json.dumps(block.code.place())});\n"
            if block.is_program():
                name = f"program_{number}_{block.code.line}"
                all_but_the_end = block.code.as_cpp().rpartition("}")[0]
                programs += f"namespace {name} {{\n{block.hidden('given')}{all_but_the_end}\n"
                programs += f"{block.hidden('check')}return 0;\n}}}}\n"
                body += f"CHECK({name}::main() == 0);\n"
            elif "global" in block.markers:
                functions += block.hidden("given") + block.code.as_cpp()
                body += f"{{\n{block.hidden('check')}}}\n"
            else:
                # Each block's scope lies within the last one's, so it can use a name or declare it anew.
                body += f"{{\n{block.hidden('given')}{{\n{statements_of(block)}"
                body += f"{{\n{block.hidden('check')}}}\n"
                depth += 2
        functions += f"void page_{number}() {{\nGPU gpu;\n{body}{'}' * depth}}}\n"
        calls += f"page_{number}, "
    # Whole programs come before the using-directive, which they must do without.
    return "\n".join(['#include "manual/fixture.hpp"', *includes, programs, "using namespace fragpu;",
                      functions, f"int main() {{ return manual::run({{{calls}}}); }}\n"])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--web", action="store_true")
    parser.add_argument("output", type=Path)
    parser.add_argument("pages", type=Path, nargs="+")
    arguments = parser.parse_args()
    try:
        pages = [[block for block in blocks_of(page) if ("web" in block.markers) == arguments.web]
                 for page in arguments.pages]
        arguments.output.write_text(program_of(pages), encoding="utf-8")
    except ManualError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
