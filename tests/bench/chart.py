"""The race as a bar chart in SVG."""

from collections.abc import Mapping

BARS = {
    "fastexcel": ("fastexcel", "#9a9a9a"),
    "inferred": ("sqlite-xlsx, no option", "#7fb2e5"),
    "declared": ("sqlite-xlsx, declared columns", "#1f66ad"),
    "floor": ("inflating the file, and nothing else", "#d9a441"),
}
LEFT, LONGEST, STEP = 80, 500, 17


def to_svg(results: Mapping[str, Mapping[str, float]]) -> str:
    """`results` holds milliseconds by workbook and contestant."""
    scale = LONGEST / max(times["fastexcel"] for times in results.values())
    shapes = [
        f'<text x="{LEFT}" y="20" font-weight="bold">Time to read a whole sheet (shorter is better)</text>'
    ]
    top = 34
    for book, times in results.items():
        shapes.append(f'<text x="10" y="{top + 2 * STEP + 3}" font-weight="bold">{book}</text>')
        for name, (label, colour) in BARS.items():
            width = times[name] * scale
            shapes.append(
                f'<rect x="{LEFT}" y="{top}" width="{width:.1f}" height="{STEP - 3}" fill="{colour}"/>'
            )
            shapes.append(
                f'<text x="{LEFT + width + 6:.1f}" y="{top + 11}">{times[name]:,.0f} ms, {label}</text>'
            )
            top += STEP
        top += 12
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{top}"',
            ' font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
