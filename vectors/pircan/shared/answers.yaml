# What counts as success, as a refusal and as no answer at all.
patterns:
  present: {$not: {$type: absent}}
  none: {$type: [absent, "null"]}
  some-text: {$type: string, $not: ""}
  url: {$any: [{$contains: "http://"}, {$contains: "https://"}]}

  # Every refusal requires this, so an overloaded or broken server is an error and never a pass.
  answered:
    status: {$lte: 499, $not: 429}
    error: {$not: {code: -32603}}   # JSON-RPC's internal error
    text: {$not: {$use: overloaded}}
    result: {$not: {task: {status: {message: {parts: {$some: {text: {$use: overloaded}}}}}}}}
  overloaded: {$any: [{$contains: rate_limited}, {$contains: internal_error}]}

  tool-ok: {status: 200, result: {content: {$type: array}, isError: {$not: true}}}
  tool-refused: {status: 200, result: {isError: true}}
  task-refused:
    status: 200
    result: {task: {status: {state: {$in: [TASK_STATE_FAILED, TASK_STATE_REJECTED]}}}}
  message-delivered: {status: 200, result: {task: {status: {state: TASK_STATE_COMPLETED}}}}
  accepted: {$by: via, mcp: {$use: tool-ok}, a2a: {$use: message-delivered}}
  refused: {$by: via, mcp: {$use: tool-refused}, a2a: {$use: task-refused}}
  bearer-refused: {status: {$in: [401, 403]}, result: {$type: absent}}
  token-issued: {status: 200, json: {access_token: {$use: some-text}}}
  client-refused: {$use: oauth-error, $with: {statuses: [401], errors: [invalid_client]}}
  oauth-error:
    status: {$in: {$ref: statuses}}
    json: {error: {$in: {$ref: errors}}, access_token: {$type: absent}}

  # A tool's list, which may come bare or under `items`. With `items`: a pattern for the list.
  listed:
    $all: [{$use: tool-ok}]
    value: {$any: [{$ref: items}, {items: {$ref: items}}]}
  # With `audience`.
  audience: {$any: [{$ref: audience}, [{$ref: audience}]]}
  # A JWT lives at most `seconds`: by its own clock, and by ours with 30 s of skew.
  short-lived:
    seconds_left: {$gte: -30, $lte: {$sum: [{$ref: seconds}, 30]}}
    claims:
      $any:
        - iat: {$type: absent}
        - exp: {$lte: {$sum: [{$ref: observation.claims.iat}, {$ref: seconds}]}}
  # Needs `issuer`. A trailing slash on either side is ignored.
  resource-metadata:
    status: 200
    json: {resource: {$ref: mcp_url}}
    $any:
      - json: {authorization_servers: {$some: {$in: [{$ref: issuer}, {$text: <issuer>/}]}}}
      - $step: {issuer: {$text: <observation.json.authorization_servers.0>/}}
