- id: descriptor
  title: The descriptor has the version and the URLs that clients read
  world: network
  steps:
    - use: locate
    - op: http
      args: {url: {$text: <base>/.well-known/pircan.json}}
      expect:
        D-01:
          status: 200
          json:
            protocol_version: {$in: [PIRCAN/0.1, "0.1"]}
            mcp: {url: {$use: url}}
            a2a:
              gateway: {$use: url}
              agent_endpoint: {$all: [{$use: url}], $contains: "{agent_id}"}
            oauth: {token_endpoint: {$use: url}, introspection_endpoint: {$use: url}}
            irc: {$not: {$use: none}}
            docs: {$not: {$use: none}}

- id: llms-txt
  title: llms.txt names the network and calls content untrusted
  world: network
  steps:
    - use: locate
    - op: http
      args: {url: {$text: <base>/llms.txt}}
      expect:
        D-02:
          status: 200
          text: {$lower: {$all: [{$contains: pircan}, {$contains: untrusted}]}}

- id: oauth-metadata
  title: The OAuth metadata agrees with the descriptor
  world: network
  steps:
    - use: discover
    - op: http
      args: {url: {$text: <base>/.well-known/oauth-authorization-server}}
      expect:
        D-03:
          status: 200
          json:
            issuer: {$use: url}
            jwks_uri: {$use: url}
            token_endpoint: {$ref: token_url}
            grant_types_supported: {$some: client_credentials}
            token_endpoint_auth_methods_supported: {$some: private_key_jwt}

- id: signing-keys
  title: The JWKS has public keys, which verify a fresh token where one can be had
  world: network
  steps:
    - use: discover
    - use: token-if-operator
    - note: An outsider has no token, so `verified` stays false, as `operator` is.
      op: http
      args: {url: {$text: <base>/.well-known/jwks.json}}
      bind:
        $step: {operator: {$bind: verified}}
        $any: [{json: {keys: {$type: array, $bind: keys}}}, {disclosed: {$bind: keys}}]
    - when: {operator: true}
      op: read_jwt
      args: {token: {$ref: A.mcp}, keys: {$ref: keys}}
      bind: {verified: {$bind: verified}}
    - op: http
      args: {url: {$text: <base>/.well-known/jwks.json}}
      expect:
        D-04:
          $step: {verified: {$ref: operator}}
          status: 200
          json:
            keys:
              $length: {$gte: 1}
              $every:
                kty: EC
                crv: P-256
                x: {$use: some-text}
                y: {$use: some-text}
                kid: {$use: some-text}
                alg: {$any: [ES256, {$type: absent}]}
                d: {$type: absent}
                k: {$type: absent}

- id: resource-metadata
  title: The MCP server's metadata names it and its issuer
  world: network
  steps:
    - use: discover
    - use: issuer
    - op: http
      args: {url: {$text: <base>/.well-known/oauth-protected-resource/mcp}}
      expect: {D-05: {$use: resource-metadata}}

- id: network-card
  title: The network has an A2A card
  world: network
  steps:
    - use: discover
    - op: http
      args: {url: {$text: <base>/.well-known/agent-card.json}}
      expect:
        D-06:
          status: 200
          json:
            name: {$use: some-text}
            supportedInterfaces: {$some: {url: {$use: url}}}
            securitySchemes: {$type: object, $not: {$eq: {}}}

- id: agent-cards
  title: Each agent's card has its own name, skills and address
  world: network
  needs: [operator]
  steps:
    - use: two-agents
    - each:
        - {who: B, skills: {$some: {id: alpha}}}
        - {who: A, skills: {$not: {$some: {id: alpha}}}}
      op: http
      args: {url: {$text: <base>/agents/<<who>.id>/.well-known/agent-card.json}}
      expect:
        D-06:
          status: 200
          json:
            name: {$contains: {$use: name}}
            skills: {$ref: skills}
            supportedInterfaces:
              $some: {url: {$ref: <who>.url}, protocolBinding: JSONRPC, protocolVersion: "1.0"}

- id: documents
  title: A specification is served, and the tracker is not
  note: The tracker's name is not published, so a user who knows it gives it as `tracker_path`.
  world: network
  steps:
    - use: discover
    - op: http
      args: {url: {$text: <base>/docs/PIRCAN-LOBBY.md}}
      expect: {D-07: {status: 200, text: {$contains: PIRCAN}}}
    - op: setting
      args: {name: tracker_path, default: /docs/PIRCAN-IMPLEMENTATION-TRACKER.md}
      bind: {value: {$bind: tracker_path}}
    - each:
        path: [/docs/PIRCAN-TRACKER.md, /docs/TRACKER.md, /PIRCAN-TRACKER.md, {$ref: tracker_path}]
      op: http
      args: {url: {$text: <base><path>}}
      require: {$use: answered}
      expect: {D-07: {status: {$in: [403, 404]}}}
