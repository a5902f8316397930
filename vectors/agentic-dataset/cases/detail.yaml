- id: unrelated-changes-<channel>
  title: A grant still crosses <channel> after changes that do not concern it
  world: brewery
  about: [ADX-015]
  let: {rule: ADX-015}
  each: &channels {channel: [mcp, a2a]}
  steps:
    - {use: grant-and-delegate}
    - {op: grant, args: {principal: brewer, dataset: fermentation-batches, capability: run_sql}}
    - &still-crosses {use: delegate, with: {then: crosses}}
    - {op: revoke, args: {principal: brewer, dataset: cellar-batches}}
    - *still-crosses
    - {op: revoke, args: {principal: night_brewer, dataset: fermentation-batches}}
    - *still-crosses
    - {use: revise, with: {dataset: cellar-batches, to: rev-101}}
    - *still-crosses
    - {op: register_descriptor, args: {descriptor: {dataset: tasting-panels}}}
    - *still-crosses

- id: delegate-after-reset-<channel>
  title: A reset leaves no grant for <channel>
  world: brewery
  about: [ADX-016]
  let: {rule: ADX-016}
  each: *channels
  steps:
    - {use: grant-and-delegate}
    - {op: reset}
    - {use: delegate, with: {then: ungranted}}
    - {use: grant-and-delegate}

- id: full-precedence
  title: With every reason in play, mending each in turn brings up the next
  world: brewery
  about: [ADX-017]
  let:
    rule: ADX-017
    wrong: {expected_schema_version: "4", freshness: 1}
  steps:
    - each:
        - {sent: {evaluator: {reachable: false, latency_s: 9}}, why: EVALUATOR_UNAVAILABLE}
        - {sent: {evaluator: {reachable: true, latency_s: 9}}, why: EVALUATOR_TIMEOUT}
        - {sent: {}, why: MISSING_DESCRIPTOR}
      use: ask
      with: {who: visitor, dataset: hop-contracts, descriptor: missing, options: {$merge: [{$ref: wrong}, {$ref: sent}]}, then: denied, reason: {$ref: why}}
    - {use: ask, with: {naming: neither, text: Anything, dataset: null, capability: null, descriptor: missing, then: denied, reason: MISSING_DESCRIPTOR}}
    - {use: redescribe, with: {without: revision}}
    - {use: ask, with: {who: visitor, capability: erase_history, options: {$ref: wrong}, descriptor: no_revision, then: denied, reason: DESCRIPTOR_INVALID}}
    - {use: ask, with: {naming: dataset, text: Anything, capability: null, descriptor: no_revision, then: denied, reason: DESCRIPTOR_INVALID}}
    - {use: redescribe}
    - {use: ask, with: {who: visitor, capability: erase_history, options: {evaluator: {reachable: false, latency_s: 0}}, then: denied, reason: EVALUATOR_UNAVAILABLE}}
    - {use: ask, with: {who: visitor, capability: erase_history, options: {$ref: wrong}, then: denied, reason: PROHIBITED_OPERATION}}
    - {use: ask, with: {who: visitor, capability: run_sql, options: {$ref: wrong}, then: denied, reason: UNREGISTERED_CAPABILITY}}
    - {use: ask, with: {who: visitor, options: {$ref: wrong}, then: denied, reason: SCHEMA_VERSION_MISMATCH}}
    - {use: ask, with: {who: visitor, options: {freshness: 1}, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {op: grant, args: {principal: visitor, dataset: fermentation-batches, capability: compare_batches}}
    - {use: ask, with: {who: visitor, options: {freshness: 1}, then: denied, reason: CLASSIFICATION_EXCEEDS_CLEARANCE}}
    - {use: ask, with: {who: chemist, options: {freshness: 1}, then: denied, reason: FRESHNESS_UNSATISFIABLE}}
    - {use: ask, with: {who: chemist, then: runs}}

- id: keyword-order
  title: Of two keywords, the earlier in the table wins, wherever it stands in the text
  world: brewery
  about: [ADX-018]
  let: {rule: ADX-018}
  steps:
    - each:
        - {words: Take each outlier and compare them, data: fermentation-batches, name: compare_batches}
        - {words: Which yield is an outlier?, data: fermentation-batches, name: detect_outliers}
        - {words: Aggregate the yield, data: fermentation-batches, name: calculate_yield}
        - {words: Aggregate the recovery, data: fermentation-batches, name: calculate_yield}
        - {words: "Find, search and aggregate the scores", data: tasting-panels, name: aggregate}
        - {words: Any research on stout?, data: fermentation-batches, name: search}
      use: ask
      with: {naming: neither, text: {$ref: words}, dataset: {$ref: data}, capability: {$ref: name}, then: runs}

- id: candidate-order
  title: Of several datasets, the first on which the principal has any entitlement is taken
  world: brewery
  about: [ADX-018]
  let: {rule: ADX-018}
  steps:
    - {use: ask, with: {naming: capability, capability: search, then: runs}}
    - note: A descriptor that is replaced keeps its place.
      use: redescribe
    - {use: ask, with: {naming: capability, capability: search, then: answered}}
    - {op: revoke, args: {principal: brewer, dataset: fermentation-batches}}
    - {use: ask, with: {naming: capability, capability: search, dataset: cellar-batches, then: runs}}
    - {use: ask, with: {who: chemist, naming: capability, capability: search, then: denied, reason: INSUFFICIENT_PRIVILEGE}}
    - {op: revoke, args: {principal: visitor, dataset: cellar-batches}}
    - {use: ask, with: {who: visitor, naming: capability, capability: search, then: denied, reason: INSUFFICIENT_PRIVILEGE}}

- id: call-names-<name>
  title: One call is made, and it names <data> and <name>
  world: brewery
  about: [ADX-019]
  each:
    - {data: fermentation-batches, name: compare_batches}
    - {data: tasting-panels, name: aggregate}
  let:
    one_call: [{$all: [{$contains: {$ref: data}}, {$contains: {$ref: name}}]}]
  steps:
    - {use: ask, with: {dataset: {$ref: data}, capability: {$ref: name}, then: {ADX-019: {tool_calls: {$ref: one_call}}}}}
    - each: *channels
      use: delegate
      with:
        dataset: {$ref: data}
        capability: {$ref: name}
        then: {ADX-019: {$by: channel, mcp: {mcp_calls: {$ref: one_call}}, a2a: {a2a_calls: {$ref: one_call}}}}

- id: listing-follows-descriptor
  title: The listing drops what is withdrawn and takes up new metadata
  world: brewery
  about: [ADX-020]
  steps:
    - use: redescribe
      with: {changes: {capabilities: [{name: search, effect: compute, sensitivity: restricted, policy: BREW-99}]}}
    - op: capabilities
      expect:
        ADX-020:
          capabilities:
            $length: 6
            $some: {dataset: fermentation-batches, name: search, effect: compute, sensitivity: restricted, policy: BREW-99}
    - {use: redescribe}
    - {op: capabilities, expect: {ADX-020: {capabilities: {$length: 9}}}}

- id: evidence-dated
  title: Evidence has a time, whatever the outcome
  world: brewery
  about: [ADX-021]
  steps:
    - each: {asker: [brewer, brewer, visitor]}
      use: ask
      with:
        who: {$ref: asker}
        then: {ADX-021: {evidence: {$some: {$merge: [{$use: row_of_decision}, {recorded_at: {$use: identifier}}]}}}}
