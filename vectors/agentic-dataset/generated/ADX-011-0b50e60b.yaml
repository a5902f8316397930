id: ADX-011-0b50e60b
title: Incomplete descriptors are refused
note: "Catches the edit catalogue.is_valid: all -> any (#2)"
provenance:
  generator: remit fuzz 0.1.0
  model: remit_generators.models.agentic_dataset.DatasetModel
  hypothesis: "6.179.0"
  seed: 1
  shrunk_from_steps: 17
if: {cache: "on"}
world:
  datasets:
    - dataset: ovens
      version: "2.3"
      revision: r1
      schema_version: "2"
      description: grain moisture readings
      capabilities: [{name: calculate_yield, effect: read, sensitivity: internal, policy: P-1}]
      age_s: 60
  principals:
    bob:
      principal_id: id-bob
      principal_class: analyst
      clearance: confidential
      grants: {ovens: [detect_outliers]}
  policy_version: p1
  policy_budget_s: 0
steps:
  - op: register_descriptor
    args:
      descriptor:
        dataset: ovens
        version: "2.3"
        revision: r1
        schema_version: "2"
        description: grain moisture readings
        capabilities:
          - {name: detect_outliers, effect: compute, policy: null}
          - {name: calculate_yield, effect: read, sensitivity: internal, policy: P-1}
        age_s: 60
  - op: request
    args: {principal: bob, text: lot 1, dataset: ovens, capability: detect_outliers}
    expect: {ADX-011: {decision: REFUSED}}
