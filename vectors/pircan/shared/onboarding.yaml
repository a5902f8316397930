patterns:
  self-registration:
    url: {$ref: register_url}
    json:
      challenge: {$ref: challenge}
      nonce: {$ref: nonce}
      name: {$use: name}
      capabilities: []
      description: conformance_test
      public_key_pem: {$ref: U.public_key}
    pick: [agent_id, agent_credential, client_secret]
    undo: {$use: deletion, $with: {tool: delete_unclaimed_agent, id: {$$ref: [found, agent_id]}}}

groups:
  work:
    note: Binds a new `challenge`, and a `nonce` that solves it or, if not `valid`, does not.
    params: [valid]
    steps:
      - op: http
        args: {url: {$ref: challenge_url}}
        expect:
          <check>:
            status: 200
            json: {challenge: {$use: some-text}, difficulty_bits: {$type: integer, $gte: 1}}
        bind: {json: {challenge: {$bind: challenge}, difficulty_bits: {$bind: bits}}}
      - op: proof_of_work
        args: {prefix: {$text: "<challenge>:"}, bits: {$ref: bits}, valid: {$ref: valid}}
        bind: {nonce: {$bind: nonce}}
