"""Usage: chart.py LABEL=FILE.json... > chart.svg

Draws the peer's time over fragpu's, from the --json files of `fragpu bench` or `algorithm_bench`.
Rows without a peer are left out.
"""
import json
import math
import sys
from html import escape
from pathlib import Path

COLOURS = ["#2b7bba", "#e08a1e", "#4c9a52"]
LEFT, TOP, OCTAVE, BAR = 250, 50, 70, 12
PEERS = {"OpenCL", "Boost.Compute", "CLBlast"}


def ratios(path: str) -> dict[str, float]:
    rows = json.loads(Path(path).read_text())["rows"]
    return {row["work"]: time / row["milliseconds"]["fragpu"]
            for row in rows for contender, time in row["milliseconds"].items() if contender in PEERS}


def octaves(runs: dict[str, dict[str, float]]) -> range:
    """The powers of two on the axis, with room beside each bar for its figure."""
    powers = [math.log2(ratio) for run in runs.values() for ratio in run.values()]
    return range(math.floor(min([-2, *powers]) - 0.3), math.ceil(max([1, *powers]) + 0.3) + 1)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def chart(runs: dict[str, dict[str, float]]) -> str:
    ticks = octaves(runs)

    def position(ratio: float) -> float:
        return LEFT + OCTAVE * (math.log2(ratio) - ticks[0])

    works = list(dict.fromkeys(work for run in runs.values() for work in run))
    pitch = BAR * len(runs) + 10
    width, bottom, even = position(2 ** ticks[-1]) + 30, TOP + pitch * len(works), position(1)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 30}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, 18, "The OpenCL peer's time over fragpu's: right of 1 is ahead")]
    for tick in ticks:
        x = position(2 ** tick)
        parts.append(f'<path d="M{x:.0f} {TOP - 5}V{bottom}" stroke="{"#222" if tick == 0 else "#ddd"}"/>')
        parts.append(text(x, bottom + 18, str(2 ** tick) if tick >= 0 else f"1/{2 ** -tick}", "middle"))
    for row, work in enumerate(works):
        parts.append(text(LEFT - 30, TOP + pitch * row + pitch / 2, work, "end"))
    for series, ((label, run), colour) in enumerate(zip(runs.items(), COLOURS)):
        parts.append(text(LEFT + 150 * series, 36, f"■ {label}", colour=colour))
        for work, ratio in run.items():
            x, y = position(ratio), TOP + pitch * works.index(work) + BAR * series
            parts.append(f'<rect x="{min(x, even):.1f}" y="{y}" width="{abs(x - even):.1f}" '
                         f'height="{BAR - 1}" fill="{colour}"/>')
            ahead = ratio >= 1
            parts.append(text(x + (4 if ahead else -4), y + 10, f"{ratio:.2f}", "start" if ahead else "end"))
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    print(chart({label: ratios(path) for label, path in (word.split("=", 1) for word in sys.argv[1:])}))
