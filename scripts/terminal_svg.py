"""Turns what `tmux capture-pane -e` prints into an SVG picture of a terminal."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 9, 20, 15, 18
FONT = "15px ui-monospace,SFMono-Regular,Menlo,Consolas,'DejaVu Sans Mono',monospace"

# A font's box characters leave gaps between rows, so they are drawn: each as its arms, up, down, left and right.
ARMS = {
    **{"─": "lr", "│": "ud", "┌": "dr", "┐": "dl", "└": "ur", "┘": "ul"},
    **{"├": "udr", "┤": "udl", "┬": "dlr", "┴": "ulr", "┼": "udlr"},
}
CURVES = {"╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul"}
ARM_ENDS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}

# Each SGR code that is a class of the picture, and the code that ends it.
LOOKS = {
    1: ("font-weight:700", 22),
    2: ("opacity:.62", 22),
    3: ("font-style:italic", 23),
    4: ("text-decoration:underline", 24),
    9: ("text-decoration:line-through", 29),
}
COLOURS = range(31, 37)


@dataclass(frozen=True)
class Theme:
    background: str
    border: str
    text: str
    colours: tuple[str, ...]
    """Red, green, yellow, blue, magenta and cyan."""


DARK = Theme("#14171c", "#353b45", "#dde2e8", ("#ff7b72", "#56d364", "#e3b341", "#79b8ff", "#d2a8ff", "#56d4dd"))
LIGHT = Theme("#ffffff", "#d0d7de", "#1f2328", ("#cf222e", "#116329", "#8a5c00", "#0969da", "#8250df", "#12757c"))


@dataclass(frozen=True)
class Cell:
    column: int
    text: str
    codes: frozenset[int]

    def is_box(self) -> bool:
        return self.text in ARMS or self.text in CURVES


def styled(codes: frozenset[int], code: int) -> frozenset[int]:
    if code == 0:
        return frozenset()
    if code in LOOKS:
        return codes | {code}
    if code in COLOURS or code == 39:
        return codes.difference(COLOURS) | ({code} - {39})
    ended = {look for look, (_, end) in LOOKS.items() if end == code}
    if not ended and code != 49:
        raise ValueError(f"the picture has no look for the SGR code {code}")
    return codes - ended


def rows(capture: str) -> Iterator[list[Cell]]:
    """A style carries over from one row to the next."""
    codes: frozenset[int] = frozenset()
    for line in capture.splitlines():
        row: list[Cell] = []
        column = 0
        for sgr, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                row.append(Cell(column, character, codes))
                column += 2 if unicodedata.east_asian_width(character) in "WF" else 1
            else:
                for code in sgr.split(";"):
                    codes = styled(codes, int(code or 0))
        yield row


def classes(codes: frozenset[int]) -> str:
    return f' class="{" ".join(f"s{code}" for code in sorted(codes))}"' if codes else ""


def box(cell: Cell, row: int) -> str:
    x, y = (cell.column + 0.5) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT + 0.5
    ends = [
        f"{x + across * CELL_WIDTH / 2:g} {y + down * CELL_HEIGHT / 2:g}"
        for across, down in map(ARM_ENDS.__getitem__, (ARMS | CURVES)[cell.text])
    ]
    if cell.text in CURVES:
        return f"M{ends[0]}Q{x:g} {y:g} {ends[1]}"
    if cell.text in "─│":
        return f"M{ends[0]}L{ends[1]}"
    return "".join(f"M{x:g} {y:g}L{end}" for end in ends)


def texts(cells: list[Cell], row: int) -> Iterator[str]:
    """Every character has its own place, so the font's width does not matter."""
    for (codes, is_box), run in groupby(cells, lambda cell: (cell.codes, cell.is_box())):
        kept = list(run)
        text = "".join(cell.text for cell in kept)
        kept = kept[len(text) - len(text.lstrip()) : len(text.rstrip())]
        if kept and not is_box:
            places = " ".join(str(cell.column * CELL_WIDTH) for cell in kept)
            y = row * CELL_HEIGHT + BASELINE
            yield f'<text x="{places}" y="{y}"{classes(codes)}>{escape(text.strip(), quote=False)}</text>'


def picture(capture: str, columns: int, theme: Theme, title: str) -> str:
    lines = list(rows(capture))
    used = [row for row, cells in enumerate(lines) if any(cell.text.strip() for cell in cells)]
    lines = lines[used[0] : used[-1] + 1]
    body = [text for row, cells in enumerate(lines) for text in texts(cells, row)]
    paths: dict[frozenset[int], str] = {}
    for row, cells in enumerate(lines):
        for cell in filter(Cell.is_box, cells):
            paths[cell.codes] = paths.get(cell.codes, "") + box(cell, row)
    body += [f'<path d="{path}"{classes(codes)}/>' for codes, path in paths.items()]
    looks = {code: look for code, (look, _) in LOOKS.items()}
    looks |= {code: f"color:{colour}" for code, colour in zip(COLOURS, theme.colours, strict=True)}
    width, height = columns * CELL_WIDTH + 2 * MARGIN, len(lines) * CELL_HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" xml:space="preserve" role="img">',
            f"<title>{escape(title)}</title>",
            f"<style>text{{font:{FONT};font-variant-ligatures:none;white-space:pre;fill:currentColor}}",
            "path{fill:none;stroke:currentColor}",
            "".join(f".s{code}{{{look}}}" for code, look in looks.items()) + "</style>",
            f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="8"'
            f' fill="{theme.background}" stroke="{theme.border}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" color="{theme.text}">',
            *body,
            "</g>\n</svg>\n",
        ]
    )
