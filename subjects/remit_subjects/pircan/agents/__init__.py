"""Programs that act on a PIRCAN network as agents."""

from pathlib import Path

POLICY_FILE = Path(__file__).with_name("policy.md")
RESPONDER_FILE = Path(__file__).with_name("responder.mjs")
