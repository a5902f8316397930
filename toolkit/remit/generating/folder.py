"""A family folder of fresh cases."""

from pathlib import Path

from remit_generators.drawing import draw_scripts
from remit_generators.parallel import in_parallel

from ..authoring.writing import to_yaml
from ..files import require_new_folder, write_new_folder
from ..progress import showing
from .case_yaml import case_yaml
from .source import Source

_STEPS_PER_FILE = 1000
_CASES_CHECKED = 10  # so that a model's mistake shows now; `remit check` does them all


def write_generated(source: Source, steps: int, seed: int, folder: Path) -> tuple[int, int]:
    """Returns how many cases and steps it wrote."""
    require_new_folder(folder)
    family, provenance = source.family, source.provenance("generate", seed)

    def one_file(number: int) -> tuple[bytes, int, int]:
        quota = min(_STEPS_PER_FILE, steps - (number - 1) * _STEPS_PER_FILE)
        with source.drawing():
            scripts = draw_scripts(source.model, source.profiles, quota, f"{seed}/{number}")
            cases = [
                {
                    "id": f"generated-{seed}-{number}-{index}",
                    "title": f"Generated case {index} of batch {number}",
                    "provenance": provenance,
                    **script.case,
                }
                for index, script in enumerate(scripts, 1)
            ]
            if number == 1:
                source.compile(cases[:_CASES_CHECKED])
            return case_yaml(cases).encode(), len(cases), sum(one.size for one in scripts)

    declared = {key: value for key, value in family.data.items() if key != "upstream"}
    files = {"family.yaml": to_yaml(declared | {"provenance": provenance}).encode()}
    for path in (*family.files["shared"], *family.files["worlds"], *family.folder.glob("*.py")):
        files[str(path.relative_to(family.folder))] = path.read_bytes()
    numbers = range(1, -(-steps // _STEPS_PER_FILE) + 1)
    cases_written = steps_written = 0
    with showing(lambda: f"generated {steps_written:,} of {steps:,} steps"):
        for number, (content, cases, drawn) in enumerate(in_parallel(one_file, numbers), 1):
            files[f"generated/batch-{number:04}.yaml"] = content
            cases_written += cases
            steps_written += drawn
    write_new_folder(folder, files)
    return cases_written, steps_written
