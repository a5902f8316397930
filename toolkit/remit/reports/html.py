"""A report as one self-contained page."""

from remit_runner.ijson import Object

from ..pages.rendering import render_page
from ..pages.report import report_data
from ..targets import Target


def render(report: Object, target: Target) -> str:
    return render_page("report", report_data(report, target))
