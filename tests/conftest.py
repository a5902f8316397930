import os
import shutil
import sys
from pathlib import Path

import pytest

from support import remit

# Commands that tests start by name, such as `remit subject`, are this environment's.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="session")
def scaffold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scaffold") / "door"
    remit("new", folder)
    return folder


@pytest.fixture
def family(scaffold, tmp_path):
    """A fresh copy of the family that `remit new` writes."""
    return Path(shutil.copytree(scaffold, tmp_path / "door"))
