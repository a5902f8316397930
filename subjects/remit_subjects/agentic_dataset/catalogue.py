"""Levels, scopes, descriptors and intents: the rules that need no state."""

from remit_runner.ijson import Object

LEVELS = ("public", "internal", "confidential", "restricted")
KEYWORDS = {
    "compare": "compare_batches",
    "outlier": "detect_outliers",
    "yield": "calculate_yield",
    "recovery": "calculate_yield",
    "aggregate": "aggregate",
    "search": "search",
    "find": "search",
}


def reaches(level: str, needed: str) -> bool:
    """False if either level is unknown."""
    return level in LEVELS and needed in LEVELS[: LEVELS.index(level) + 1]


def covers(outer: Object, inner: Object) -> bool:
    return (
        outer["principal_class"] == inner["principal_class"]
        and outer["dataset"] == inner["dataset"]
        and set(inner["capabilities"]) <= set(outer["capabilities"])
        and reaches(outer["max_sensitivity"], inner["max_sensitivity"])
    )


def offers(descriptor: Object) -> dict[str, Object]:
    """The capabilities that it advertises, by name."""
    return {offer["name"]: offer for offer in descriptor.get("capabilities", ())}


def sensitivity_of(offer: Object) -> str:
    level: str = offer.get("sensitivity", "internal")
    return level


def schema_version_of(descriptor: Object) -> str:
    version: str = descriptor.get("schema_version", "1")
    return version


def is_valid(descriptor: Object) -> bool:
    return all(map(descriptor.get, ("version", "revision", "capabilities"))) and all(
        offer.get("sensitivity") in LEVELS for offer in descriptor["capabilities"]
    )


def is_fresh(descriptor: Object, limit: float | None) -> bool:
    if limit is None:
        limit = descriptor.get("freshness", {}).get("maximum_age_s")
    return limit is None or ("age_s" in descriptor and descriptor["age_s"] <= limit)


def intent_of(text: str) -> str | None:
    lowered = text.lower()
    return next((name for word, name in KEYWORDS.items() if word in lowered), None)
