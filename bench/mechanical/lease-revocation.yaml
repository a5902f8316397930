# Why each surviving edit survives. Model-labelled; `python bench/mechanical` checks the list.
# The kinds are defined in docs/generators.md.

- kind: equivalent
  why: >-
    A type alias.
  edits:
    - "verifier: Object | None -> Object"
    - "verifier: Object | None -> None"

- kind: equivalent
  why: >-
    The reference supports both modes, so it never declines.
  edits:
    - "verifier.hello: profile['mode'] not in self.modes -> False"
    - "verifier.hello: leave out 'decline'"
    - "verifier.hello: 'decline' -> 'Xdecline'"
    - "verifier.hello: 'it supports only the mode ' -> 'Xit supports only the mode '"
    - "verifier.hello: ' or ' -> 'X or '"

- kind: equivalent
  why: >-
    The reference makes no diagnostic read, so both branches are null on a rejected call.
  edits:
    - "verifier.answer: usable -> True (#2)"

- kind: equivalent
  why: >-
    All the replies are then active, and the replies during one call carry the same dates.
  edits:
    - "verifier.observe: 0 -> -1"

- kind: declaration
  why: >-
    A subject's name and version are reported, not judged.
  edits:
    - "verifier: 'remit-lease-verifier' -> 'Xremit-lease-verifier'"
    - "verifier: '1' -> 'X1'"

- kind: declaration
  why: >-
    It claims less by default, which the report shows. Unclaimed is not failed.
  edits:
    - "claims: leave out 'evidence_freshness'"
    - "claims: leave out 'authority_validity'"
    - "claims: leave out f'{ACTION_AXIS}={POLICY}'"
    - "claims: 'evidence_freshness' -> 'Xevidence_freshness'"
    - "claims: 'authority_validity' -> 'Xauthority_validity'"
    - "claims: '=' -> 'X='"

- kind: declaration
  why: >-
    It reads the user's claims differently, but only for lists of claims that these runs do not use,
    such as one extension or one assertion alone. Claims come from the command line, so no case can
    vary them.
  edits:
    - "claims: leave out 'edge_cases'"
    - "claims: leave out 'bounded_age'"
    - "claims: leave out 'delegation_chain'"
    - "claims: leave out 'renewal'"
    - "claims: leave out 'clock_skew'"
    - "claims: 'permit binding expiry un...ned revocation operation' -> 'Xpermit binding expiry u...ned revocation operation'"
    - "claims: 'refusal_order instant le...ding status independence' -> 'Xrefusal_order instant l...ding status independence'"
    - "claims: 'window binding operation' -> 'Xwindow binding operation'"
    - "claims: 'ancestors' -> 'Xancestors'"
    - "claims: 'evidence' -> 'Xevidence'"
    - "claims: 'tolerance' -> 'Xtolerance'"
    - "claims: leave out 'scope_first'"
    - "claims.abstention: leave out has_policy"
    - "claims.abstention: leave out named & {name, axis_of(name), 'all'}"
    - "claims.abstention: named & {name, axis_of(name), 'all'} -> named | {name, axis_of(name), 'all'}"
    - "claims.abstention: named & {name, axis_of(name), 'all'} -> named"
    - "claims.abstention: named & {name, axis_of(name), 'all'} -> {name, axis_of(name), 'all'}"
    - "claims.abstention: leave out name"
    - "claims.abstention: leave out f'-{name}'"
    - "claims.abstention: '-' -> 'X-'"
