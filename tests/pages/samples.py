HOSTILE = "\"'></title></pre><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}\u202e"
SHOWN = HOSTILE.replace("\u202e", "\\u202e")
SUBJECT = f"""
from remit_runner.serve import Subject, serve

class Hostile(Subject):
    name, version, claims = {HOSTILE!a}, "w" * 300, ["all"]

    def step(self, *_):
        return {{"opened": True, "remark": {HOSTILE!a}}}

serve(Hostile())
"""
