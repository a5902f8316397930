"""Where the shipped spec, schemas and vectors are, in a wheel or a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent.parent
SPEC, SCHEMAS, VECTORS = ROOT / "spec", ROOT / "schemas", ROOT / "vectors"
