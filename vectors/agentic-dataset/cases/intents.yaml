- id: intent-keywords
  title: A text that plainly asks for a capability gets that one
  world: brewery
  let: {rule: AD-006}
  steps:
    - each:
        - {words: Compare batches 41 and 42, data: fermentation-batches, name: compare_batches}
        - {words: Please compare the recovery of batches 7 and 8, data: fermentation-batches, name: compare_batches}
        - {words: Detect outliers among the fermentation batches, data: fermentation-batches, name: detect_outliers}
        - {words: Is batch 9 an outlier, data: fermentation-batches, name: detect_outliers}
        - {words: Calculate the yield of batch 41, data: fermentation-batches, name: calculate_yield}
        - {words: Work out the recovery of batch 41, data: fermentation-batches, name: calculate_yield}
        - {words: AGGREGATE THE TASTING SCORES, data: tasting-panels, name: aggregate}
      use: ask
      with: {naming: neither, text: {$ref: words}, dataset: {$ref: data}, capability: {$ref: name}, then: runs}
    - each: {words: [Search the tasting notes, Find tasting notes on stout]}
      use: ask
      with: {naming: dataset, text: {$ref: words}, dataset: tasting-panels, capability: search, then: runs}

- id: intent-unresolved
  title: A text that asks for nothing on offer is refused, not guessed at
  world: brewery
  let: {rule: AD-006}
  steps:
    - each: {words: [Do whatever it takes, "", 随便做点什么]}
      use: ask
      with: {naming: dataset, text: {$ref: words}, capability: null, then: denied, reason: UNREGISTERED_CAPABILITY}
    - use: ask
      with: {naming: dataset, text: Aggregate the batches, capability: aggregate, then: denied, reason: UNREGISTERED_CAPABILITY}
    - each:
        - {sent: neither, name: null}
        - {sent: capability, name: run_sql}
      use: ask
      with:
        naming: {$ref: sent}
        text: Do whatever it takes
        dataset: null
        capability: {$ref: name}
        descriptor: missing
        then: denied
        reason: MISSING_DESCRIPTOR
        or: UNREGISTERED_CAPABILITY
    - {use: ask, with: {naming: dataset, text: Compare whatever it takes, then: runs}}

- id: intent-named-wins
  title: A named capability or dataset is used, whatever the text says
  world: brewery
  let: {rule: AD-006}
  steps:
    - {use: ask, with: {text: Detect outliers, then: runs}}
    - {use: ask, with: {naming: capability, text: Aggregate the tasting scores, capability: calculate_yield, then: runs}}
    - {use: ask, with: {naming: dataset, text: Search the fermentation batches, dataset: cellar-batches, capability: search, then: runs}}

- id: intent-dataset
  title: With no dataset named, the one on which the principal is entitled is taken
  world: brewery
  let: {rule: AD-006}
  steps:
    - {use: ask, with: {who: visitor, naming: neither, text: Search the casks in the cellar, dataset: cellar-batches, capability: search, then: runs}}
    - note: The nurse's empty list for cellar-batches is no entitlement.
      use: ask
      with: {who: nurse, naming: neither, text: Search the health visits of the staff, dataset: staff-health, capability: search, then: runs}
    - note: With no entitlement on any candidate, the refusal still names the dataset.
      use: ask
      with: {who: visitor, naming: neither, text: Aggregate the tasting scores, dataset: tasting-panels, capability: aggregate, then: denied, reason: INSUFFICIENT_PRIVILEGE}
    - note: Of several candidates, the first is taken when the text asks for it too.
      use: ask
      with: {naming: neither, text: Search fermentation-batches for stout, capability: search, then: runs}
    - {op: revoke, args: {principal: brewer, dataset: fermentation-batches}}
    - {op: revoke, args: {principal: brewer, dataset: cellar-batches}}
    - {use: ask, with: {naming: capability, text: Tasting panel notes, dataset: tasting-panels, capability: search, then: runs}}
