from pathlib import Path

import click

from ..authoring.compiler import compile_folder
from ..authoring.problems import Invalid
from ..layout import family_file
from ..progress import showing
from ..targets import family_folder, shipped_families
from ..terminal import counted, inert


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.pass_context
def command(ctx: click.Context, paths: tuple[str, ...]) -> None:
    """Report every authoring error, as file:line:column: message.

    A PATH is a family, a file in one, or a folder with families below it. The default is the
    current folder or, if there is no family in it, the shipped ones. Exits 2 on any error.

    \b
    Examples:
      remit check
      remit check my-family/cases/revoked.yaml
    """
    folders = [folder for path in paths for folder in _families_at(path) or [family_folder(path)]]
    errors = 0
    for folder in dict.fromkeys(folders or _families_at(".") or shipped_families().values()):
        try:
            with showing(f"checking {folder}"):
                variants = compile_folder(folder).variants
        except Invalid as invalid:
            click.echo(str(invalid))
            errors += len(invalid.problems)
        else:
            cases = len({variant.id for variant in variants})
            click.echo(f"{inert(str(folder))}: {counted(cases, 'case')}, no errors")
    if errors:
        click.echo(counted(errors, "error"), err=True)
        ctx.exit(2)


def _families_at(name: str) -> list[Path]:
    path = Path(name)
    if not path.exists():
        return []
    for folder in (path, *path.parents, *path.resolve().parents):
        if family_file(folder):
            return [folder]
    below = (one for depth in ("*", "*/*") for one in sorted(path.glob(depth)))
    return [one for one in below if one.is_dir() and family_file(one)]
