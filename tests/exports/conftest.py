import fcntl
import os

import pytest

from exports.projects import EXAMPLES, LEASE, export
from remit_exporters.language import load_language, shipped_languages
from remit_exporters.project import Project


@pytest.fixture(params=shipped_languages())
def language(request):
    return request.param


@pytest.fixture(scope="session")
def example_of(tmp_path_factory):
    """Gives a language's built example, which all workers share and no test may change."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def built(language):
        folder = shared / f"example {language} é"
        with (shared / f"example-{language}.state").open("a+") as state:
            fcntl.flock(state, fcntl.LOCK_EX)
            state.seek(0)
            if state.read() != "built":
                export(language, LEASE, folder, EXAMPLES / language).build()
                state.write("built")
        return Project(load_language(language), folder)

    return built


@pytest.fixture
def example(example_of, language):
    return example_of(language)
