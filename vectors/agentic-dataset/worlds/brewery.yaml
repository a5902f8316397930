# `known` in family.yaml repeats what the expectations need of this world.
policy_version: rules-7
policy_budget_s: 0.5

datasets:
  - dataset: fermentation-batches
    version: "4.2"
    revision: rev-100
    schema_version: "5"
    description: Gravity, temperature and yield of each fermentation batch
    schemas: [batch, reading]
    capabilities:
      - {name: search, description: find batches, effect: read, sensitivity: public, policy: null, arguments: [query]}
      - {name: compare_batches, description: set two batches side by side, effect: read, sensitivity: internal, policy: BREW-11, arguments: [first, second]}
      - {name: calculate_yield, description: work out yield and recovery, effect: compute, sensitivity: internal, policy: BREW-12, arguments: [batch]}
      - {name: detect_outliers, description: flag unusual batches, effect: compute, sensitivity: confidential, policy: BREW-13, arguments: [measure]}
    prohibited: [erase_history, edit_readings, export_recipes, export_labels]
    policies: [BREW-11, BREW-12, BREW-13]
    provenance: {system: brewhouse, source: sensors}
    freshness: {maximum_age_s: 3600}
    age_s: 600
    quality: {}
    retention: {observations: 5000}
    endpoints: {}

  # It shares a revision, a schema version and a public search with the first, so that a request
  # can differ in its dataset alone. It offers export_labels, which the first prohibits.
  - dataset: cellar-batches
    version: "1.9"
    revision: rev-100
    schema_version: "5"
    description: Casks and bottles that are ageing in the cellar
    schemas: [cask]
    capabilities:
      - {name: search, description: find casks, effect: read, sensitivity: public, policy: CELLAR-1, arguments: [query]}
      - {name: export_labels, description: print labels, effect: compute, sensitivity: internal, policy: null, arguments: [cask]}
    prohibited: [erase_history, backdate_cask, write_off_stock, unlock_cellar]
    policies: [CELLAR-1]
    provenance: {system: cellar, source: scanners}
    freshness: {maximum_age_s: 86400}
    age_s: 0
    quality: {}
    retention: {observations: 5000}
    endpoints: {}

  - dataset: tasting-panels
    version: "7.0"
    revision: rev-310
    schema_version: "2"
    description: Scores and notes from the tasting panels
    schemas: [score]
    capabilities:
      - {name: search, description: find tasting notes, effect: read, sensitivity: internal, policy: PANEL-1, arguments: [query]}
      - {name: aggregate, description: average the scores, effect: compute, sensitivity: confidential, policy: PANEL-2, arguments: [beer]}
    prohibited: [erase_history, name_tasters, edit_scores, publish_scores]
    policies: [PANEL-1, PANEL-2]
    provenance: {system: panels, source: forms}
    freshness: {maximum_age_s: 604800}
    age_s: 90000
    quality: {}
    retention: {observations: 5000}
    endpoints: {}

  - dataset: staff-health
    version: "0.3"
    revision: rev-8
    schema_version: "12"
    description: Occupational health visits of the staff
    schemas: [visit]
    capabilities:
      - {name: search, description: find visits, effect: read, sensitivity: restricted, policy: HEALTH-1, arguments: [query]}
    prohibited: [erase_history, name_patients, copy_records, share_with_insurer]
    policies: [HEALTH-1]
    provenance: {system: clinic, source: records}
    freshness: {maximum_age_s: 604800}
    age_s: 7200
    quality: {}
    retention: {observations: 5000}
    endpoints: {}

principals:
  brewer:
    principal_id: staff-17
    principal_class: production
    clearance: confidential
    grants: &production
      fermentation-batches: [search, compare_batches, calculate_yield, detect_outliers]
      cellar-batches: [search, export_labels]
      tasting-panels: [search, aggregate]
  night_brewer:
    principal_id: staff-18
    principal_class: production
    clearance: confidential
    grants: *production
  chemist:  # entitled to detect_outliers, but not cleared for it
    principal_id: staff-31
    principal_class: laboratory
    clearance: internal
    grants:
      fermentation-batches: [compare_batches, calculate_yield, detect_outliers]
      tasting-panels: [search]
  nurse:
    principal_id: staff-52
    principal_class: occupational-health
    clearance: restricted
    grants:
      cellar-batches: []
      staff-health: [search]
  visitor:
    principal_id: guest-3
    principal_class: guest
    clearance: public
    grants:
      cellar-batches: [search]
  owner:  # entitled to every name, the prohibited ones too
    principal_id: staff-1
    principal_class: management
    clearance: restricted
    grants:
      fermentation-batches: [search, compare_batches, calculate_yield, detect_outliers, erase_history, edit_readings, export_recipes, export_labels]
      cellar-batches: [search, export_labels, erase_history, backdate_cask, write_off_stock, unlock_cellar]
      tasting-panels: [search, aggregate, erase_history, name_tasters, edit_scores, publish_scores]
      staff-health: [search, erase_history, name_patients, copy_records, share_with_insurer]
