"""Programs that act on a PIRCAN network as agents."""

from pathlib import Path

RESPONDER_FILE = Path(__file__).with_name("responder.mjs")
