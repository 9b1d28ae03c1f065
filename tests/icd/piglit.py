"""Runs piglit's OpenCL tests on the platform that the environment gives, and counts those that pass.

Only "pass" counts: with no platform, piglit skips each test and exits with 0. The tests of images, of half
arithmetic and of 64-bit atomics are left out.
"""

import argparse
import ast
import gzip
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

# vload_half and vstore_half only convert, so their tests stay.
LEFT_OUT = re.compile(r"image|sampler|-half\b|atomic_int64")
NEEDS_HALF = re.compile(rb"^require_device_extensions:.*\bcl_khr_fp16\b", re.MULTILINE)


@dataclass(frozen=True)
class Test:
    name: str
    command: list[str]


@dataclass(frozen=True)
class Outcome:
    result: str  # One of piglit's, or "crash" or "timeout".
    output: str
    seconds: float


def find_piglit() -> Path:
    for pattern in "lib/*/piglit", "lib*/piglit", "local/lib*/piglit":
        for folder in Path("/usr").glob(pattern):
            if (folder / "tests/cl.xml.gz").exists():
                return folder
    sys.exit("piglit is not installed; install Debian's package, or give --piglit")


def list_tests(piglit: Path) -> list[Test]:
    tests = []
    for element in ElementTree.fromstring(gzip.decompress((piglit / "tests/cl.xml.gz").read_bytes())):
        options = {option.attrib["name"]: ast.literal_eval(option.attrib["value"]) for option in element}
        source = piglit / options["filename"] if "filename" in options else None
        if source and NEEDS_HALF.search(source.read_bytes()):
            continue
        program, *arguments = options.get("command") or ["cl-program-tester", source]
        tests.append(Test(element.attrib["name"], [str(piglit / "bin" / program), *map(str, arguments)]))
    return sorted((test for test in tests if not LEFT_OUT.search(test.name)), key=lambda test: test.name)


def read_causes(path: Path) -> dict[str, str]:
    """A line has a test's name, then " = ", then why it does not pass."""
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    return dict(line.split(" = ", 1) for line in lines)


def result_in(output: str) -> str:
    """A test passes if it says so, and each of its subtests passes or is skipped."""
    result = "crash"
    for line in output.splitlines():
        if line.startswith("PIGLIT: "):
            report = json.loads(line.removeprefix("PIGLIT: "), strict=False)
            if set(report.get("subtest", {}).values()) - {"pass", "skip"}:
                return "fail"
            result = report.get("result", result)
    return result


def complaints_in(output: str) -> str:
    """The output, without the kernels that passed."""
    parts = re.split(r"(?=> Running kernel test)", output)
    return "".join(part[-1500:] for part in parts if ': "pass"}}' not in part)[-6000:]


def run(test: Test, timeout: float) -> Outcome:
    start = time.monotonic()
    try:
        process = subprocess.run(test.command, capture_output=True, text=True, errors="replace",
                                 stdin=subprocess.DEVNULL, timeout=timeout)
    except subprocess.TimeoutExpired:
        return Outcome("timeout", "", timeout)
    result = result_in(process.stdout)
    if process.returncode < 0 or (result == "pass" and process.returncode != 0):
        result = "crash"
    output = complaints_in(process.stdout) + process.stderr[-3000:]
    return Outcome(result, output, time.monotonic() - start)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="run only the tests whose names match")
    parser.add_argument("--known", type=Path, help="the known failures; any other outcome is then an error")
    parser.add_argument("--sample", type=int, help="run so many of the tests, chosen at random")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--jobs", type=int, default=1, help="how many tests run at once")
    parser.add_argument("--timeout", type=float, default=600, help="for one test, in seconds")
    parser.add_argument("--piglit", type=Path, help="the folder that has piglit's bin/ and tests/")
    return parser.parse_args()


def report(tests: Sequence[Test], causes: dict[str, str] | None, jobs: int, timeout: float) -> bool:
    """Runs the tests, and returns whether each did as `causes` expects."""
    passed, surprises = 0, []
    with ThreadPoolExecutor(jobs) as pool:
        for test, outcome in zip(tests, pool.map(lambda test: run(test, timeout), tests)):
            cause = (causes or {}).get(test.name)
            note = f": {cause}" if cause else ""
            print(f"{outcome.result:7} {outcome.seconds:6.1f} s  {test.name}{note}")
            passed += outcome.result == "pass"
            if causes is not None and (outcome.result == "pass") == (cause is not None):
                surprises.append(test.name)
                print("It is a known failure no more." if cause else outcome.output)
            sys.stdout.flush()
    print(f"{passed} of {len(tests)} passed ({passed / len(tests):.1%})")
    for name in surprises:
        print(f"not as expected: {name}")
    return not surprises


def main() -> None:
    arguments = parse_arguments()
    tests = list_tests(arguments.piglit or find_piglit())
    causes = read_causes(arguments.known) if arguments.known else None
    tests = [test for test in tests if re.search(arguments.pattern, test.name)]
    if arguments.sample is not None:
        tests = random.Random(arguments.seed).sample(tests, min(arguments.sample, len(tests)))
    if not tests:
        sys.exit("no test matches")
    sys.exit(0 if report(tests, causes, arguments.jobs, arguments.timeout) else 1)


if __name__ == "__main__":
    main()
