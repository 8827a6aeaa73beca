"""python -m benchmarks.speed.chart < docs/performance.md > docs/images/speed.svg

Draws the ratios of a table as bars on a logarithmic scale, legible on light and dark pages.
"""

import math
import re
import sys

_LEFT, _DECADE, _ROW = 220, 130, 30


def ratio_chart(ratios: dict[str, float]) -> str:
    height = _ROW * len(ratios) + 36
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {height}" role="img" '
        'font-family="system-ui, sans-serif" font-size="14" fill="#767d86">',
        "<title>How many times better Sportello does than Rasa</title>",
    ]
    for decade in range(4):
        x = _LEFT + decade * _DECADE
        parts.append(f'<path d="M{x} 0v{height - 28}" stroke="#767d86" opacity=".3"/>')
        parts.append(f'<text x="{x}" y="{height - 10}" text-anchor="middle">{10**decade}×</text>')
    for row, (name, ratio) in enumerate(ratios.items()):
        y, width = row * _ROW + 6, max(round(math.log10(ratio) * _DECADE), 1)
        parts.append(f'<text x="{_LEFT - 10}" y="{y + 14}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{_LEFT}" y="{y}" width="{width}" height="19" fill="#2f81a8"/>')
        parts.append(f'<text x="{_LEFT + width + 8}" y="{y + 14}">{ratio:,g}×</text>')
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    rows = re.findall(
        r"^\| ([^|]+) (?:\|[^|\n]+){2}\| ([\d,.]+) \|$", sys.stdin.read(), re.MULTILINE
    )
    print(ratio_chart({name: float(ratio.replace(",", "")) for name, ratio in rows}), end="")
