- id: intro-token
  title: An intro token comes only under an agreement, with the caller's own scopes
  world: network
  needs: [operator]
  let: {check: I-01}
  steps:
    - use: three-agents
    - use: issuer
    - {use: introduction-is-refused, with: {from: A, to: B}}
    - {use: agree, with: {from: A, to: B, scopes: [message, "task:alpha"]}}
    - {use: introduce, with: {from: A, to: B, agreement: A-B, label: forwards}}
    - {use: intro-token-holds, with: {to: B, label: forwards, scopes: [message, "task:alpha"]}}
    - {use: introduce, with: {from: B, to: A, agreement: A-B, label: backwards}}
    - {use: intro-token-holds, with: {to: A, label: backwards, scopes: [message]}}
    - {use: introduction-is-refused, with: {from: A, to: C}}

- id: introspection
  title: An intro token is active for its addressee alone
  world: network
  needs: [operator]
  let: {check: I-02}
  steps:
    - use: three-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: introduce, with: {from: A, to: B, agreement: A-B, label: intro}}
    - {each: {who: [C, A]}, use: token-is-inactive, with: {who: {$ref: who}, label: intro}}
    - {use: token-is-active, with: {who: B, from: A, agreement: A-B, label: intro, scope: message}}

- id: intro-token-as-bearer
  title: A live intro token opens neither MCP nor the gateway
  world: network
  needs: [operator]
  let: {check: I-03, addresses: [{$ref: gateway}, {$ref: B.url}]}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: introduce, with: {from: A, to: B, agreement: A-B, label: intro}}
    - {use: bearer-opens-mcp, with: {token: {$ref: A.mcp}}}
    - {use: bearer-fails-at-mcp, with: {token: {$ref: intro}}}
    - each: {url: {$ref: addresses}}
      use: bearer-opens-a2a
      with: {token: {$ref: A.a2a}, url: {$ref: url}}
    - each: {url: {$ref: addresses}}
      use: bearer-fails-at-a2a
      with: {token: {$ref: intro}, url: {$ref: url}}
    - {use: token-is-active, with: {who: B, from: A, agreement: A-B, label: intro}}

- id: intro-token-revoked
  title: Revocation ends an unexpired intro token and stops new ones
  world: network
  needs: [operator]
  let: {check: I-04}
  steps:
    - use: two-agents
    - {use: agree, with: {from: A, to: B}}
    - {use: introduce, with: {from: A, to: B, agreement: A-B, label: intro}}
    - {use: token-is-active, with: {who: B, from: A, agreement: A-B, label: intro}}
    - {use: revoke, with: {who: B, agreement: A-B}}
    - {use: token-is-inactive, with: {who: B, label: intro}}
    - {use: introduction-is-refused, with: {from: A, to: B}}
