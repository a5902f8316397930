"""The world as it now stands: descriptors, principals and rules."""

from remit_runner.ijson import Object

LEVELS = ("public", "internal", "confidential", "restricted")


def above(level: str | None, other: str | None) -> bool:
    """False if either is unknown."""
    return level in LEVELS and other in LEVELS and LEVELS.index(level) > LEVELS.index(other)


class Descriptor:
    def __init__(self, data: Object) -> None:
        self.data = data
        self.id: str = data["dataset"]
        self.revision: str | None = data.get("revision")
        self.schema_version: str = data.get("schema_version", "1")
        self.prohibited: list[str] = data.get("prohibited", [])
        self.capabilities: Object = {one["name"]: one for one in data.get("capabilities", ())}
        self.invalid = not (self.revision and self.capabilities)
        self.unversioned = not self.revision or "version" not in data
        # Whether a subject may find it invalid.
        self.doubtful = not data.keys() >= {"version", "schema_version"} or any(
            name in self.prohibited or "effect" not in one or one.get("sensitivity") not in LEVELS
            for name, one in self.capabilities.items()
        )

    def sensitivity(self, capability: str) -> str:
        level: str = self.capabilities[capability].get("sensitivity", "internal")
        return level

    def listed(self, capability: str) -> Object:
        """Its entry in a listing, as far as that is certain."""
        entry, pair = self.capabilities[capability], {"dataset": self.id, "name": capability}
        if self.invalid or self.doubtful:
            return pair
        return pair | {key: entry.get(key) for key in ("effect", "sensitivity", "policy")}


class Catalogue:
    def __init__(self, world: Object) -> None:
        self.descriptors = {one["dataset"]: Descriptor(one) for one in world["datasets"]}
        self.principals: Object = world["principals"]
        self.policy_version: str = world["policy_version"]
        self.budget: float = world["policy_budget_s"]
        self.implemented = [
            (one.id, name) for one in self.descriptors.values() for name in one.capabilities
        ]
        self.entitlements = [
            (handle, dataset, name)
            for handle, principal in self.principals.items()
            for dataset, names in principal["grants"].items()
            for name in names
        ]

    def holds_any(self, handle: str, dataset: str) -> bool:
        return any(held[:2] == (handle, dataset) for held in self.entitlements)

    def authorised(self, handle: str) -> list[Descriptor]:
        clearance = self.principals[handle]["clearance"]
        return [
            one
            for one in self.descriptors.values()
            if not one.invalid
            and any(
                (handle, one.id, name) in self.entitlements
                and name not in one.prohibited
                and {one.sensitivity(name), clearance} <= set(LEVELS)
                and not above(one.sensitivity(name), clearance)
                for name in one.capabilities
            )
        ]
