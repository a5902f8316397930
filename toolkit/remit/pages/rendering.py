"""Hands a page's data to its template."""

from remit_exporters import pages
from remit_runner import __version__
from remit_runner.ijson import Object

from ..terminal import inert


def render_page(template: str, data: Object) -> str:
    return pages.render(template, {"site": None, "version": __version__} | data, inert)
