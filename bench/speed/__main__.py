"""python bench/speed [PART...]: prints the tables of docs/speed.md."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import ratios
from growth import growth

RATIOS = {name: getattr(ratios, name) for name in ("large", "native", "cold", "command", "check")}


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    click.echo(f"| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")
    click.echo()


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*RATIOS, "growth"]))
@click.option("--rounds", default=5, help="Each time is the median of this many.")
@click.option("--scale", "scales", multiple=True, default=[1, 10, 100], help="For growth.")
@click.option("--without", multiple=True, help="A command to leave out of growth, such as mutate.")
@click.option("--keep", type=click.Path(path_type=Path), help="Make the inputs here and keep them.")
def main(
    parts: Sequence[str],
    rounds: int,
    scales: Sequence[int],
    without: Sequence[str],
    keep: Path | None,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        if chosen := [part for name, part in RATIOS.items() if name in parts or not parts]:
            rows = (row for part in chosen for row in part(folder, rounds))
            print_table(("Work", "Remit", "Beside", "Ratio", "Faster"), rows)
        if "growth" in parts or not parts:
            print_table(
                ("Command", *(f"{scale}x" for scale in scales)), growth(folder, scales, without)
            )


main()
