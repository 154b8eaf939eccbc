"""Draw the README's table as its plot of accuracy against speed.

Usage: python benchmarks/plot_comparison.py
"""

import re
from pathlib import Path

from matplotlib import pyplot

ROOT = Path(__file__).parents[1]
ROW = re.compile(r"(?m)^\| ([^|]+) \| ([\d.]+) *\| ([\d,]*) *\|")


def main() -> None:
    table = (ROOT / "README.md").read_text().partition("| System |")[2]
    figure, axes = pyplot.subplots(figsize=(6.5, 3.8), layout="constrained")
    for name, score, speed in ROW.findall(re.sub(r"[*`\[]|\]\(.*?\)", "", table)):
        label, f1 = name.partition(" (")[0], float(score)
        if speed:
            place = float(speed.replace(",", "")), f1
            axes.plot(*place, "o", color="#0072b2" if "graph-wsd" in name else "#555555")
            side = "right" if "large" in label else "center"
            axes.annotate(
                label.removeprefix("graph-wsd, "),
                place,
                (0, 6),
                textcoords="offset points",
                ha=side,
            )
        else:
            axes.axhline(f1, color="#bbbbbb", linewidth=0.8, zorder=0)
            axes.text(6, f1 + 0.2, label, color="#777777", fontsize=8)
    axes.set(
        xscale="log", xlim=(5, 2e5), ylim=(42, 87), xlabel="Targets per second", ylabel="F1 on ALL"
    )
    figure.savefig(ROOT / "docs/accuracy-speed.png", dpi=100)


if __name__ == "__main__":
    main()
