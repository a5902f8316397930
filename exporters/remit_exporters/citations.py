"""A citation in each of its formats."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import jinja2

from .text import markdown, one_line

FORMATS = ("text", "markdown", "bibtex", "csl-json", "cff")
_TEX = {c: f"\\{c}" for c in "#$%&_"} | {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",  # BibTeX counts braces even after a backslash
    "}": r"\textbraceright{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


@dataclass(frozen=True)
class Citation:
    title: str
    name: str  # such as door@2
    version: str  # a revision's number, or words that say that it is not frozen
    facts: tuple[str, ...]  # sentences, without their full stops
    digests: dict[str, str]  # by what each is of; the vectors' is first
    date: str | None = None  # YYYY-MM-DD
    authors: tuple[str, ...] = ()
    url: str | None = None


def render(citation: Citation, form: str) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("citation_templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        plain=one_line,
        markdown=_markdown,
        tex=lambda text: one_line(text).translate(str.maketrans(_TEX)),
        quoted=lambda text: json.dumps(one_line(text), ensure_ascii=False),  # JSON and YAML alike
    )
    digests = [f"{what} sha256:{digest}" for what, digest in citation.digests.items()]
    return environment.get_template(f"{form}.j2").render(
        vars(citation),
        key=f"{re.sub('[^A-Za-z0-9]+', '-', citation.name)}-{[*citation.digests.values()][-1][:8]}",
        note=". ".join([*citation.facts, *digests]),
        stop="" if citation.title.endswith((".", "?", "!")) else ".",
    )


def _markdown(text: str) -> str:
    """Also safe at the start of a line, where "- " or "1. " would begin a list."""
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", markdown(text))
