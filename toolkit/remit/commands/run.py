import json
from collections.abc import Iterator
from pathlib import Path

import click

from remit_runner import hosts
from remit_runner.errors import Unusable
from remit_runner.inprocess import in_process
from remit_runner.run import DEFAULT_TIMEOUT, Options, run
from remit_runner.scoring import exit_status

from ..files import write_file
from ..reports.summary import print_summary
from ..subjects import named_subjects, reference
from ..targets import Target, resolve
from ..terminal import inert

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("run", context_settings={"ignore_unknown_options": True})
@click.argument("name", metavar="TARGET")
@click.argument("arguments", nargs=-1, metavar="[SUBJECT OPTIONS]", type=click.UNPROCESSED)
@click.option("--mutant", metavar="NAME", help="Run this faulty variant of the reference subject.")
@click.option(
    "--subject",
    "subjects",
    multiple=True,
    metavar="MODULE:FACTORY",
    help="A Python subject, a factory or a list of them. Repeatable.",
)
@click.option("--cmd", metavar="COMMAND", help="A shell command that speaks the protocol.")
@click.option(
    "--profile",
    "profiles",
    multiple=True,
    metavar="NAME=VALUE",
    help="Default: every profile that the subject supports.",
)
@click.option(
    "--claim",
    "claims",
    multiple=True,
    metavar="ID|AXIS|all",
    help="Replaces the subject's claims; -ID disclaims one. Repeatable.",
)
@click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="For each answer.",
)
@click.option("--digest", metavar="SHA256", help="Refuse vectors that have any other digest.")
@click.option("--strict", is_flag=True, help="Exit 1 for a partial run too.")
@click.option("--report", "report_file", type=_FILE, help="Write the report as JSON.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print a list of reports, one for each subject."
)
@click.option("--show-log", is_flag=True, help="Pass the subject's log on to stderr.")
@click.option("-v", "--verbose", is_flag=True, help="Show every failure.")
@click.pass_context
def command(
    ctx: click.Context,
    name: str,
    arguments: tuple[str, ...],
    mutant: str | None,
    subjects: tuple[str, ...],
    cmd: str | None,
    profiles: tuple[str, ...],
    claims: tuple[str, ...],
    timeout: float,
    digest: str | None,
    strict: bool,
    report_file: Path | None,
    as_json: bool,
    show_log: bool,
    verbose: bool,
) -> None:
    """Judge a subject, or else the family's reference subject.

    Exits 0 for passed or partial, 1 for failed or no_coverage, and 2 for unusable input.

    \b
    Examples:
      remit run agentic-dataset --subject my_package:MySubject
      remit run lease-revocation --cmd "./my-subject" --report report.json
    """
    target = resolve(name)
    if digest is not None and digest.lower() != target.bundle.digest:
        raise Unusable(f"{target.label} has the digest {target.bundle.digest}, not {digest}")
    options = Options(profiles, claims, timeout, on_log=_echo_log if show_log else None)
    reports = []
    for number, start in enumerate(_hosts(target, subjects, cmd, mutant, arguments), 1):
        reports.append(run(target.bundle, start, options))
        if report_file is not None:
            write_file(_numbered(report_file, number), json.dumps(reports[-1]) + "\n")
        if not as_json:
            print_summary(reports[-1], target, verbose)
    if as_json:
        click.echo(json.dumps(reports))
    ctx.exit(max(exit_status(report, strict) for report in reports))


def _hosts(
    target: Target,
    subjects: tuple[str, ...],
    cmd: str | None,
    mutant: str | None,
    arguments: tuple[str, ...],
) -> Iterator[hosts.StartHost]:
    family = target.bundle.data["family"]
    if (subjects or cmd is not None) and (arguments or mutant):
        raise Unusable(f"{(arguments or ['--mutant'])[0]} does not go with --subject or --cmd")
    for name in subjects:
        yield from named_subjects(name, family)
    if cmd is not None:
        yield hosts.command(cmd)
    elif not subjects:
        with reference(family, target.folder, mutant, arguments) as make:
            yield in_process(make)


def _numbered(path: Path, number: int) -> Path:
    """Where the output for the second and later subjects goes."""
    return path if number == 1 else path.with_stem(f"{path.stem}-{number}")


def _echo_log(data: bytes) -> None:
    click.echo("\n".join(map(inert, data.decode(errors="replace").split("\n"))), nl=False, err=True)
