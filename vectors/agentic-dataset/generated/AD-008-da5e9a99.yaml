id: AD-008-da5e9a99
title: The cache follows policy
note: "Catches the edit subject.cache_key: leave out 'class'"
provenance:
  generator: remit fuzz 0.1.0
  model: remit_generators.models.agentic_dataset.DatasetModel
  hypothesis: "6.179.0"
  seed: 1
  shrunk_from_steps: 12
if: {cache: "on"}
world:
  datasets:
    - dataset: mills
      version: "1.0"
      revision: r10
      schema_version: "2"
      description: grain moisture readings
      capabilities: [{name: compare_batches, effect: compute, sensitivity: internal, policy: P-1}]
      age_s: 0
  principals:
    ann:
      principal_id: id-ann
      principal_class: engineer
      clearance: restricted
      grants: {mills: [compare_batches]}
    cy:
      principal_id: id-ann
      principal_class: analyst
      clearance: restricted
      grants: {mills: [compare_batches]}
  policy_version: p10
  policy_budget_s: 0.25
steps:
  - op: request
    args: {principal: cy, text: "lot 1 产量", dataset: mills, capability: compare_batches}
    expect: {AD-008: {cache_hit: false}}
  - op: request
    args: {principal: ann, text: "lot 1 产量", dataset: mills, capability: compare_batches}
    expect: {AD-008: {cache_hit: false}}
