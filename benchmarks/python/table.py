"""Markdown tables, printed a row at a time."""

import statistics


class Ratio(float):
    """A peer's time over rookpath's."""

    def __str__(self):
        # Near 1, a change of a few percent would not show without a second decimal.
        return (f"{self:.2f}" if self < 2 else rounded(self)) + "\N{MULTIPLICATION SIGN}"


def rounded(number):
    return f"{number:.{int(number < 10)}f}"


def duration(seconds):
    if seconds < 1e-3:
        return f"{rounded(seconds * 1e6)} µs"
    return f"{rounded(seconds * 1e3)} ms" if seconds < 1 else f"{rounded(seconds)} s"


class Table:
    def __init__(self, title, columns):
        print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
        self.rows = []

    def row(self, name, *cells):
        self.rows.append(cells)
        print(f"| {name} | {' | '.join(map(str, cells))} |")

    def geometric_means(self):
        means = [
            f"**{Ratio(statistics.geometric_mean(cells))}**" if isinstance(cells[0], Ratio) else ""
            for cells in zip(*self.rows, strict=True)
        ]
        self.row("geometric mean", *means)
