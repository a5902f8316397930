"""An exported project: writing it, and running its language's commands in it."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from remit_runner.errors import Unusable

from .language import Language, load_language
from .rendering import Family, render
from .updating import Changes, update


@dataclass(frozen=True)
class Project:
    language: Language
    folder: Path

    def export(self, family: Family) -> Changes:
        what = f"{self.language.name} {family.data['family']}"
        user = self.language.files.user
        yours = {
            name: path.read_text(encoding="utf-8-sig", errors="replace")
            for name in user
            if (path := self.folder / name).is_file()
        }
        return update(self.folder, what, render(self.language, family, yours), user)

    def arguments(self, command: str) -> list[str]:
        """One of the manifest's commands, with its placeholders filled in."""
        if not command:
            raise Unusable(f"the manifest of {self.language.name} lacks a command that is needed")
        return list(map(self._filled, shlex.split(command)))

    def execute(self, command: str) -> subprocess.CompletedProcess[str]:
        """Run one of the manifest's commands. Its stdout holds its stderr too."""
        settings = {key: self._filled(value) for key, value in self.language.commands.env.items()}
        return subprocess.run(
            self.arguments(command),
            cwd=self.folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )

    def build(self) -> None:
        for program in self.language.commands.needs:
            if shutil.which(program) is None:
                raise Unusable(f"building the {self.language.name} export needs {program}")
        for command in self.language.commands.build:
            done = self.execute(command)
            if done.returncode:
                raise Unusable(f"{command} failed in {self.folder}:\n{done.stdout}")

    def _filled(self, word: str) -> str:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "remit-builds")
        places = {"{dir}": self.folder.resolve(), "{python}": sys.executable, "{cache}": cache}
        for placeholder, value in places.items():
            word = word.replace(placeholder, str(value))
        return word


def build_runner(language: str, folder: Path, templates: Path | None = None) -> list[str]:
    """Export into `folder`, build there, and give the command that starts the runner (R-16)."""
    project = Project(load_language(language, templates), folder)
    project.export(Family.of((Path(__file__).parent / "smallest-bundle.json").read_bytes()))
    project.build()
    return project.arguments(project.language.commands.run)
