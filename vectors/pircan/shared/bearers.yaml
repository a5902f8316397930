patterns:
  mcp-opening: {url: {$ref: mcp_url}, bearer: {$ref: token}, method: initialize}
  a2a-probe:
    url: {$ref: url}
    bearer: {$ref: token}
    method: GetTask
    params: {id: {$use: unknown-id}}

groups:
  bearer-opens-mcp:
    note: Checks that the token opens an MCP session.
    params: [token]
    steps:
      - op: mcp
        args: {$use: mcp-opening}
        expect: {<check>: {status: 200, result: {protocolVersion: {$use: some-text}}}}

  bearer-fails-at-mcp:
    note: Checks that MCP turns the token away.
    params: [token]
    steps:
      - op: mcp
        args: {$use: mcp-opening}
        require: {$use: answered}
        expect: {<check>: {$use: bearer-refused}}

  bearer-opens-a2a:
    note: Checks that the token gets as far as being told that a task is unknown.
    params: [token, url]
    steps:
      - op: a2a
        args: {$use: a2a-probe}
        expect: {<check>: {status: 200, error: {code: {$type: integer, $not: -32603}}}}

  bearer-fails-at-a2a:
    note: Checks that an A2A address turns the token away.
    params: [token, url]
    steps:
      - op: a2a
        args: {$use: a2a-probe}
        require: {$use: answered}
        expect: {<check>: {$use: bearer-refused}}
