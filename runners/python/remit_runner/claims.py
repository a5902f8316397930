"""From claims to each assertion's standing (rules S-1 to S-3)."""

from collections.abc import Sequence

from .bundle import PROTOCOL, Bundle


def names_something(bundle: Bundle, claim: str) -> bool:
    if "=" in claim:
        return claim.partition("=")[0] in bundle.data["axes"]
    name = claim.removeprefix("-")
    return claim == "all" or name in bundle.assertions or name in bundle.data["axes"]


def claims_in_force(users: Sequence[str], subjects: Sequence[str]) -> list[str]:
    if any(not claim.startswith("-") for claim in users):
        return list(users)
    return [*subjects, *users]


def standings_under(bundle: Bundle, claims: Sequence[str]) -> dict[str, str]:
    axes = bundle.data["axes"]
    disclaimed = {claim[1:] for claim in claims if claim.startswith("-")}
    claimed, unmapped = set(), set()
    for claim in claims:
        if names_something(bundle, claim):
            name, has_policy, policy = claim.partition("=")
            claimed.add(name)
            if has_policy and policy not in axes[name]:
                unmapped.add(name)

    known = dict.fromkeys(axes, "not_claimed")
    for name, assertion in bundle.assertions.items():
        if "given" in assertion:
            continue
        axis = assertion.get("axis")
        if {name, axis} & disclaimed or not {name, axis, "all"} & claimed:
            known[name] = "not_claimed"
        else:
            known[name] = "unmapped" if axis in unmapped else "claimed"
            if axis is not None:
                known[axis] = known[name]

    standings = {}
    for name, assertion in bundle.assertions.items():
        if "given" not in assertion:
            standings[name] = known[name]
        elif all(known[other] == wanted for other, wanted in assertion["given"].items()):
            standings[name] = "waived" if name in disclaimed else "claimed"
        else:
            standings[name] = "not_claimed"
    return standings | {PROTOCOL: "claimed"}
