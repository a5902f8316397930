"""What the verifier declares, and what the claims in force let it do."""

from collections.abc import Sequence

POLICY = "P1-current-observation"
ACTION_AXIS = "action_authorization"
THREE_AXES = ("evidence_freshness", "authority_validity", f"{ACTION_AXIS}={POLICY}")

_PARTS = {
    ACTION_AXIS: "permit binding expiry undetermined revocation operation",
    "edge_cases": "refusal_order instant lease_length single_dispatch operations binding status "
    "independence",
    "bounded_age": "window binding operation",
    "delegation_chain": "ancestors",
    "renewal": "evidence",
    "clock_skew": "tolerance",
}
# The assertions that call for a decision. An id's axis is what comes before its dot.
ABOUT_DECISIONS = (
    "scope_first",
    *(f"{axis}.{part}" for axis, parts in _PARTS.items() for part in parts.split()),
)


def axis_of(assertion: str) -> str:
    return assertion.partition(".")[0]


def abstention(claims: Sequence[str]) -> str | None:
    """The answer that stands in for every decision, or None if decisions are claimed."""
    named = {claim.partition("=")[0] for claim in claims}
    unmapped = {
        axis
        for axis, has_policy, policy in (claim.partition("=") for claim in claims)
        if has_policy and (axis, policy) != (ACTION_AXIS, POLICY)
    }
    axes = {
        axis_of(name)
        for name in ABOUT_DECISIONS
        if named & {name, axis_of(name), "all"} and not named & {f"-{name}", f"-{axis_of(name)}"}
    }
    if axes - unmapped:
        return None
    return "not_supported" if ACTION_AXIS in axes else "not_claimed"
