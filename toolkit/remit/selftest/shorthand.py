"""Expands a test's short forms to profiles that have cases, and cases that have steps."""

from remit_runner.ijson import Json, Object

FAMILY: Object = {"axes": {}, "assertions": [{"id": "A"}, {"id": "B"}], "patterns": []}
_CASE_KEYS = ("steps", "world", "about", "needs", "begin", "end", "fault")


def family_of(test: Object) -> Object:
    return {"format": "remit-bundle/1", "family": "selftest", **FAMILY, **test.get("family", {})}


def profiles_of(test: Object, packed: bool) -> list[Object]:
    """Each has a name, settings, cases, and one string of `outcomes` for each case."""
    own: Object = {"name": "default", "settings": {}}
    if packed:
        own = {"name": f"test={test['id']}", "settings": {"test": test["id"]}}
    test = test | _short_form(test)
    listed = [{key: test[key] for key in _CASE_KEYS if key in test}] if "steps" in test else None
    cases = [
        _case(case, f"{test['id']}.{number}")
        for number, case in enumerate(listed or test["cases"], 1)
    ]
    profiles = []
    for stated in test.get("profiles", [test | own]):
        name = stated["name"]
        its_cases = [case for case in cases if name in case.get("profiles", [name])]
        outcomes = stated.get("outcomes", "").split()
        profiles.append(stated | {"cases": its_cases, "outcomes": outcomes})
    return profiles


def _short_form(test: Object) -> Object:
    step = {"checks": {"A": {"observation": {"ok": True}}}, "ports": {"p": [{"reply": None}]}}
    if "accepts" in test:
        return {"steps": [step | {"does": [{"line": test["accepts"]}]}], "outcomes": "pp"}
    if "rejects" in test:
        does = [{"line": test["rejects"]}]
        return {"steps": [step | {"does": does}], "fault": True, "outcomes": "ee"}
    if "misdeclares" in test:
        hello = [{"result": test["misdeclares"]}]
        return {"steps": [step], "hello": hello, "declares": None, "outcomes": "ee"}
    return _matching(test) if "pattern" in test else {}


def _matching(test: Object) -> Object:
    matches, differs = test.get("matches", []), test.get("differs", [])
    steps = [
        {
            "args": test.get("args", {}),
            "answer": {"value": value},
            "checks": {"A": {"observation": {"value": test["pattern"]}}},
        }
        for value in matches + differs
    ]
    return {"steps": steps, "outcomes": "p" * len(matches) + "f" * len(differs) + "p"}


def _case(case: Object, name: str) -> Object:
    steps = [_step(step) for step in case["steps"]]
    about = list(dict.fromkeys(name for step in steps for name in step["checks"])) or ["A"]
    return {"id": name, "world": {}, "about": about} | case | {"steps": steps}


def _step(step: Object) -> Object:
    """`exchanges` has the subject's actions for each time that the step is to be sent."""
    exchanges: list[Json] = step.get("exchanges", [])
    if "answer" in step:
        exchanges = [[{"result": step["answer"]}]]
    elif "does" in step:
        exchanges = [step["does"]]
    arguments: Object = {} if "template" in step else {"args": {}}
    return {"op": "try", "checks": {}} | arguments | step | {"exchanges": exchanges}
