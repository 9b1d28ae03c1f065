"""Usage: tidy.py BUILD_DIR WEB_BUILD_DIR SOURCE...

Runs clang-tidy for scripts/lint. Most of its time goes to the standard library's headers, so sources that
share a folder and a target are checked as one unit. A unit holds their text, where a unity build has
#includes, because some checks look at the main file only.

A source that the native build does not compile takes its flags from the browser's build, if that has it.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# In a unit, one file hides that another lacks an #include. So one source in LONE_SHARE is also compiled
# alone, for which clang-tidy needs some check.
LONE_CHECKS = "--checks=-*,misc-unused-using-decls"
LONE_SHARE = int(os.environ.get("FRAGPU_TEST_SAMPLE", "50").replace("all", "1"))
SEED = int(os.environ.get("FRAGPU_TEST_SEED", "0"))


@dataclass(frozen=True)
class Target:
    name: str
    flags: tuple[str, ...]


@dataclass
class Job:
    """One run of clang-tidy."""

    sources: list[Path]
    target: Target
    options: tuple[str, ...] = ()


def emscripten_flags() -> list[str]:
    """What em++ passes to Clang unasked, less the options of code generation."""
    flags = subprocess.run(["em++", "--cflags"], stdout=subprocess.PIPE, text=True, check=True).stdout
    return shlex.split(re.sub(r"-mllvm \S+|-fignore-exceptions", "", flags))


def targets_by_source(build_dir: Path, implied_flags: Sequence[str] = ()) -> dict[Path, Target]:
    targets = {}
    for entry in json.loads((build_dir / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        _compiler, *flags, _o, output, _c, _file = shlex.split(entry["command"])
        united = re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else []
        for source in united or [file]:
            targets[Path(source).resolve()] = Target(output.split(".dir/")[0], (*implied_flags, *flags))
    return targets


def examples_as_one_target(targets: dict[Path, Target]) -> dict[Path, Target]:
    """Each is a program of its own, but in a unit main() has another name, and so needs no return."""
    examples = {source: target for source, target in targets.items() if source.parent == ROOT / "examples"}
    flags = [flag for target in examples.values() for flag in target.flags]
    return dict.fromkeys(examples, Target("examples", (*flags, "-Wno-return-type")))


def is_in_sample(source: Path) -> bool:
    return (zlib.crc32(bytes(source.relative_to(ROOT))) + SEED) % LONE_SHARE == 0


def plan(sources: list[Path], targets: dict[Path, Target]) -> list[Job]:
    """Puts every source in a job that has all the checks. The longest jobs come first."""
    library_flags = targets[ROOT / "src/core/gpu.cpp"].flags
    targets = targets | examples_as_one_target(targets)
    units: dict[tuple[Path, Target], Job] = {}
    for source in sources:
        # A source that this build does not compile is a unit of its own.
        target = targets.get(source, Target(source.name, library_flags))
        units.setdefault((source.parent, target), Job([], target)).sources.append(source)
    jobs = sorted(units.values(), key=lambda job: -sum(source.stat().st_size for source in job.sources))
    return jobs + [
        Job([source], job.target, (LONE_CHECKS,))
        for job in jobs if len(job.sources) > 1
        for source in job.sources if is_in_sample(source)
    ]


def write_unit(sources: list[Path], unit: Path) -> list[str]:
    """Returns the place, as FILE:LINE, that each line of the unit came from."""
    lines = {
        f"{source}:{number}": line.replace(b"int main(", b"int main_%d(" % index)
        if source.parent == ROOT / "examples" else line
        for index, source in enumerate(sources)
        for number, line in enumerate(source.read_bytes().splitlines(), 1)
    }
    unit.write_bytes(b"\n".join(lines.values()) + b"\n")
    return list(lines)


def run(job: Job) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        file, unit, places = job.sources[0], Path(folder, "unit.cpp"), []
        if len(job.sources) > 1:
            shutil.copy(ROOT / ".clang-tidy", folder)
            file, places = unit, write_unit(job.sources, unit)
        flags = [*job.target.flags, f"-iquote{job.sources[0].parent}"]
        result = subprocess.run(["clang-tidy", "--quiet", *job.options, str(file), "--", *flags],
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    report = re.sub(r"(?m)^(\d+ warnings? generated|Error while processing).*\n", "", result.stdout)
    report = re.sub(re.escape(str(unit)) + r":(\d+)", lambda match: places[int(match[1]) - 1], report)
    print(report, end="", flush=True)
    return result.returncode == 0


def uses_its_names(source: Path) -> bool:
    """In a unit, another file's use of a name hides that a `using` or an alias declares it for nothing."""
    text = source.read_text()
    declaration = re.compile(r"(?m)^(?:using [\w:]+::(?=\w+;)|namespace (?=\w+ =))(\w+).*")
    rest = re.sub(r"//.*|#include.*", "", declaration.sub("", text))
    unused = [name for name in declaration.findall(text) if not re.search(rf"\b{name}\b", rest)]
    for name in unused:
        print(f"{source}: error: '{name}' is declared and not used")
    return not unused


def main() -> int:
    build_dir, web_build_dir, *sources = (Path(argument).resolve() for argument in sys.argv[1:])
    targets = targets_by_source(build_dir)
    if (web_build_dir / "compile_commands.json").exists():
        targets = targets_by_source(web_build_dir, emscripten_flags()) | targets
    jobs = plan(sources, targets)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = [*pool.map(run, jobs), *map(uses_its_names, sources)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
