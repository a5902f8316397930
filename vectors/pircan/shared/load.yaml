patterns:
  # One of `release`'s results, on either transport.
  job-accepted:
    status: 200
    result:
      $any:
        - {content: {$type: array}, isError: {$not: true}}
        - task: {status: {state: TASK_STATE_COMPLETED}}
  job-refused: {$any: [{$use: tool-refused}, {$use: task-refused}]}

groups:
  queue-sends:
    note: Queues `rounds` messages on each route between A and B.
    params: [wave, rounds]
    steps:
      - each: {round: {$ref: rounds}, route: {$use: routes, $with: {one: A, other: B}}}
        use: queue-send
        with:
          $merge: [{$ref: route}, {label: {$text: <wave><round>-<route.from>-<route.via>}}]
