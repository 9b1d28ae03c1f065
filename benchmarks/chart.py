"""Usage: chart.py LABEL=FILE.json... > chart.svg

Draws OpenCL's time over fragpu's for each row of some `fragpu bench --json` runs.
"""
import json
import math
import sys
from html import escape
from pathlib import Path

COLOURS = ["#2b7bba", "#e08a1e", "#4c9a52"]
LEFT, TOP, OCTAVE, BAR = 250, 50, 70, 12
TICKS = range(-5, 3)


def ratios(path: str) -> dict[str, float]:
    rows = json.loads(Path(path).read_text())["rows"]
    return {row["work"]: row["milliseconds"]["OpenCL"] / row["milliseconds"]["fragpu"] for row in rows}


def position(ratio: float) -> float:
    return LEFT + OCTAVE * (math.log2(ratio) - TICKS[0])


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def chart(runs: dict[str, dict[str, float]]) -> str:
    works = list(dict.fromkeys(work for run in runs.values() for work in run))
    pitch = BAR * len(runs) + 10
    width, bottom, even = position(2 ** TICKS[-1]) + 30, TOP + pitch * len(works), position(1)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 30}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, 18, "OpenCL's time over fragpu's: right of 1 is ahead")]
    for tick in TICKS:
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
