"""Usage: chart.py LABEL=FILE.json... > chart.svg

Draws the peer's time over fragpu's, from the --json files of `fragpu bench` or `algorithm_bench`.
Each label is followed by fragpu's engine. Rows without a peer, or on another engine, are left out.
"""
import json
import math
import sys
from html import escape
from pathlib import Path

COLOURS = ["#2b7bba", "#e08a1e", "#4c9a52", "#8e5fb5"]
LEFT, LINE, OCTAVE, BAR = 250, 18, 70, 12
PEERS = {"OpenCL", "Boost.Compute", "CLBlast", "VkFFT"}


def read_run(label: str, path: str) -> tuple[str, dict[str, float]]:
    """The run's name in the legend, and the ratio for each work."""
    run = json.loads(Path(path).read_text())
    ratios = {row["work"]: time / row["milliseconds"]["fragpu"]
              for row in run["rows"] if row["engine"] == run["engine"]
              for contender, time in row["milliseconds"].items() if contender in PEERS}
    return f"{label}, {run['engine']} engine", ratios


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
    top, pitch = LINE * (len(runs) + 2), BAR * len(runs) + 10
    width, bottom, even = position(2 ** ticks[-1]) + 30, top + pitch * len(works), position(1)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 30}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, LINE, "The OpenCL peer's time over fragpu's: right of 1 is ahead")]
    for tick in ticks:
        x = position(2 ** tick)
        parts.append(f'<path d="M{x:.0f} {top - 5}V{bottom}" stroke="{"#222" if tick == 0 else "#ddd"}"/>')
        parts.append(text(x, bottom + 18, str(2 ** tick) if tick >= 0 else f"1/{2 ** -tick}", "middle"))
    for row, work in enumerate(works):
        parts.append(text(LEFT - 30, top + pitch * row + pitch / 2, work, "end"))
    for series, ((label, run), colour) in enumerate(zip(runs.items(), COLOURS)):
        parts.append(text(LEFT, LINE * (series + 2), f"■ {label}", colour=colour))
        for work, ratio in run.items():
            x, y = position(ratio), top + pitch * works.index(work) + BAR * series
            parts.append(f'<rect x="{min(x, even):.1f}" y="{y}" width="{abs(x - even):.1f}" '
                         f'height="{BAR - 1}" fill="{colour}"/>')
            ahead = ratio >= 1
            parts.append(text(x + (4 if ahead else -4), y + 10, f"{ratio:.2f}", "start" if ahead else "end"))
    return "\n".join([*parts, "</svg>"])


if __name__ == "__main__":
    if not 1 <= len(sys.argv[1:]) <= len(COLOURS) or not all("=" in word for word in sys.argv[1:]):
        sys.exit(f"Usage: chart.py LABEL=FILE.json... > chart.svg, with 1 to {len(COLOURS)} files")
    print(chart(dict(read_run(*word.split("=", 1)) for word in sys.argv[1:])))
