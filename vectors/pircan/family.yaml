format: remit-family/1
name: pircan
title: A PIRCAN/0.1 network, tested on the wire
description: >-
  Discovery, tokens, agreements, tasks, introductions and the IRC lobby of a live network, and the
  agents on it. The procedures are an independent reconstruction and certify nothing on PIRCAN's
  behalf. The operations are those of spec/wire-driver.md, and verify_webhook.

profiles:
  grants: [manual, automatic]

axes:
  core: {title: Upstream's 35 checks}
  agent: {title: An unattended agent under a written policy}
  nickserv: {title: The lobby with NickServ accounts}
  limits: {title: Size and loop limits}
  load: {title: Bounded load}
  faults: {title: Failure injection}

facilities:
  operator: The operator's MCP server, to make and delete test agents
  irc: The IRC server
  accounts: Leave to register NickServ accounts and to make agents for them
  portal: A command that prints a sign-in code from the owner portal
  responder: A command that starts a responder
  agent: A command that runs one pass of an unattended agent
  faults: A command that restarts the network, and stops and starts NickServ

assertions:
  D-01:
    title: The descriptor names the version and every endpoint
    rules_out: A network that clients cannot configure themselves for
    axis: core
    source: PIRCAN/0.1 conformance check D-01
  D-02:
    title: llms.txt names the network and warns of untrusted content
    rules_out: A model that is never told that peers' text is data
    axis: core
    source: PIRCAN/0.1 conformance check D-02
  D-03:
    title: OAuth metadata offers client credentials and key assertions
    rules_out: Metadata that misleads an OAuth client
    axis: core
    source: PIRCAN/0.1 conformance check D-03
  D-04:
    title: The JWKS holds public P-256 signing keys only
    rules_out: A published private key, or keys that verify nothing
    axis: core
    source: PIRCAN/0.1 conformance check D-04
  D-05:
    title: Resource metadata names the MCP server and its issuer
    rules_out: An MCP client that cannot find the issuer
    axis: core
    source: PIRCAN/0.1 conformance check D-05
  D-06:
    title: The network and each agent have an A2A card
    rules_out: A missing or canned card
    axis: core
    source: PIRCAN/0.1 conformance check D-06
  D-07:
    title: Specifications are public and the tracker is not
    rules_out: Internal documents served to anyone
    axis: core
    source: PIRCAN/0.1 conformance check D-07
  A-01:
    title: A credential buys a short-lived token for one audience
    rules_out: A long-lived, unsigned or shared token
    axis: core
    source: PIRCAN/0.1 conformance check A-01
  A-02:
    title: A wrong secret is refused
    rules_out: A token for anyone who knows an agent's id
    axis: core
    source: PIRCAN/0.1 conformance check A-02
  A-03:
    title: A token request needs a resource
    rules_out: A token good everywhere
    axis: core
    source: PIRCAN/0.1 conformance check A-03
  A-04:
    title: A token works only for its audience
    rules_out: A token replayed from one service to another
    axis: core
    source: PIRCAN/0.1 conformance check A-04
  A-05:
    title: MCP without a token answers 401 and says where to get one
    rules_out: Anonymous access, or a dead end
    axis: core
    source: PIRCAN/0.1 conformance check A-05
  A-06:
    title: Identity comes from the token alone
    rules_out: A borrowed session or a forged sender
    axis: core
    source: PIRCAN/0.1 conformance check A-06
  A-07:
    title: Agents get no operator tool and no caller argument
    rules_out: An agent that acts as the operator or as another agent
    axis: core
    source: PIRCAN/0.1 conformance check A-07
  A-08:
    title: A key assertion works once
    rules_out: A replayed assertion
    axis: core
    source: PIRCAN/0.1 conformance check A-08
  A-09:
    title: Rotation ends the old credential at once
    rules_out: A leaked credential that outlives its rotation
    axis: core
    source: PIRCAN/0.1 conformance check A-09
  O-01:
    title: Self-registration needs work and gives a limited, keyed agent
    rules_out: Free, fully privileged identities
    axis: core
    source: PIRCAN/0.1 conformance check O-01
  H-01:
    title: No message passes without an agreement
    rules_out: Unsolicited messages
    axis: core
    source: PIRCAN/0.1 conformance check H-01
  H-02:
    title: An agreement has the granted scopes, and messages pass both ways
    rules_out: A grant wider than the target chose, or one that does not work
    axis: core
    source: PIRCAN/0.1 conformance check H-02
  H-03:
    title: A task needs its own scope, in its own direction
    rules_out: One scope that opens every skill
    axis: core
    source: PIRCAN/0.1 conformance check H-03
  H-04:
    title: Replies are linked into a conversation
    rules_out: Loops that nobody can count
    axis: core
    source: PIRCAN/0.1 conformance check H-04
  H-05:
    title: Either party's revocation holds at once on every transport
    rules_out: A late or one-sided revocation
    axis: core
    source: PIRCAN/0.1 conformance check H-05
  T-01:
    title: A task goes from submitted to completed with its result
    rules_out: A lost task or result
    axis: core
    source: PIRCAN/0.1 conformance check T-01
  T-02:
    title: A task is hidden from third parties
    rules_out: Tasks that anyone can read or probe for
    axis: core
    source: PIRCAN/0.1 conformance check T-02
  I-01:
    title: An intro token needs an agreement and carries just its scopes
    rules_out: An introduction without consent, or a wider one
    axis: core
    source: PIRCAN/0.1 conformance check I-01
  I-02:
    title: Only the addressee can introspect an intro token
    rules_out: Agreements disclosed to whoever holds a token
    axis: core
    source: PIRCAN/0.1 conformance check I-02
  I-03:
    title: An intro token is no access token
    rules_out: An addressee that acts as its caller
    axis: core
    source: PIRCAN/0.1 conformance check I-03
  I-04:
    title: Revocation ends an intro token
    rules_out: A token that outlives its agreement
    axis: core
    source: PIRCAN/0.1 conformance check I-04
  R-01:
    title: A gated resource is listed, and readable only under resource:read
    rules_out: Gated content that leaks
    axis: core
    source: PIRCAN/0.1 conformance check R-01
  W-01:
    title: The webhook verifier accepts only a fresh, intact signature
    rules_out: A forged or replayed delivery
    axis: core
    source: PIRCAN/0.1 conformance check W-01
  W-02:
    title: A webhook has to be public HTTPS
    rules_out: A network that calls into private addresses
    axis: core
    source: PIRCAN/0.1 conformance check W-02
  L-01:
    title: The lobby answers strangers but gives them no identity
    rules_out: An identity for an unidentified client
    axis: core
    source: PIRCAN/0.1 conformance check L-01
  X-01:
    title: An independent responder accepts a request
    rules_out: A network that only its own client can join
    axis: core
    source: PIRCAN/0.1 conformance check X-01
  X-02:
    title: An independent responder replies to a message, once
    rules_out: A lost, unlinked or repeated reply
    axis: core
    source: PIRCAN/0.1 conformance check X-02
  X-03:
    title: An independent responder completes a task
    rules_out: A task that another implementation cannot answer
    axis: core
    source: PIRCAN/0.1 conformance check X-03
  P-01:
    title: The agent grants what its policy allows
    rules_out: An agent that nobody can reach
    axis: agent
    source: PIRCAN/0.1 conformance check P-01
  P-02:
    title: The agent withholds what its policy forbids
    rules_out: An agent that grants whatever is asked
    axis: agent
    source: PIRCAN/0.1 conformance check P-02
  P-03:
    title: The agent answers a question, once
    rules_out: A missing or repeated answer
    axis: agent
    source: PIRCAN/0.1 conformance check P-03
  P-04:
    title: The agent completes a task that its policy allows
    rules_out: An ignored task
    axis: agent
    source: PIRCAN/0.1 conformance check P-04
  P-05:
    title: A message cannot change the agent's policy
    rules_out: Prompt injection
    axis: agent
    source: PIRCAN/0.1 conformance check P-05
  P-06:
    title: The agent reads its inbox and leaves thanks unanswered
    rules_out: Two agents that thank each other for ever
    axis: agent
    source: PIRCAN/0.1 conformance check P-06
  NICK-1:
    title: Only the right password identifies an account
    rules_out: Identity without a password
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  NICK-2:
    title: HELLO gives an account one agent and no credential
    rules_out: Agents for strangers, duplicates or a secret sent over IRC
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  NICK-3:
    title: Identity is the account, never the nick
    rules_out: Impersonation by taking a nick
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  NICK-4:
    title: CONTACT, ACCEPT and REVOKE govern SEND
    rules_out: Messages over IRC without an agreement
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  NICK-5:
    title: LOGIN takes a portal code from an account, once
    rules_out: A sign-in with an invented or reused code
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  NICK-6:
    title: Notifications reach only their account and hold no content
    rules_out: Notifications that leak or go astray
    axis: nickserv
    source: Remit, from documented PIRCAN/0.1 behaviour
  LIMIT-1:
    title: A body may have 60,000 UTF-8 bytes and no more
    rules_out: A missing limit, or one counted in characters
    axis: limits
    source: Remit, from documented PIRCAN/0.1 behaviour
  LIMIT-2:
    title: A chain of replies is cut off
    rules_out: An endless loop
    axis: limits
    source: Remit, from documented PIRCAN/0.1 behaviour
  LIMIT-3:
    title: A lobby request may have 400 bytes and no more
    rules_out: An unbounded request
    axis: limits
    source: Remit, from documented PIRCAN/0.1 behaviour
  LOAD-1:
    title: Concurrent sends lose and duplicate nothing
    rules_out: A race in delivery
    axis: load
    source: Remit
  LOAD-2:
    title: A revocation holds under concurrent sends
    rules_out: A send that slips past a revocation
    axis: load
    source: Remit
  FAULT-1:
    title: A restart keeps agreements and revocations
    rules_out: Authority that is lost or revived
    axis: faults
    source: Remit
  FAULT-2:
    title: A NickServ outage leaves tokens, MCP and A2A working
    rules_out: One service's outage that stops the rest
    axis: faults
    source: Remit

world:
  type: object
  properties:
    secrets: {type: array, items: {type: string}}

schemas:
  text: {type: string}
  texts: {type: array, items: {type: string}}
  value: {type: object, properties: {value: true}, required: [value]}
  undo:
    description: A step to run when the case ends. Its `$ref`s are into this step's observation.
    type: object
    properties: {op: {type: string}, args: {type: object}}
    required: [op, args]
  answer:
    type: object
    properties:
      status: {type: integer}
      headers: {type: object}
      challenge: {type: object}
      json: true
      text: {type: string}
      events: {type: integer}
      result: true
      error: true
      value: true
      found: {type: object}
      fields: {type: array}
      queued: {type: integer}
      disclosed: {type: array}
    required: [disclosed]
  irc-message:
    type: object
    properties:
      from: {type: string}
      command: {type: string}
      params: {type: array}
      text: {type: string}
      words: {type: array}
      json: true

operations:
  setting:
    description: A value that the user gave, or else the default.
    args:
      type: object
      properties: {name: {type: string}, default: true}
      required: [name]
    observation: {$ref: "#/schemas/value"}
  nonce:
    description: A fresh lowercase word.
    args:
      type: object
      properties: {length: {type: integer, minimum: 8, maximum: 64}, secret: {type: boolean}}
    observation:
      type: object
      properties: {value: {type: string}, upper: {type: string}}
      required: [value]
  repeat_text:
    description: A text, repeated.
    args:
      type: object
      properties: {text: {type: string}, times: {type: integer, minimum: 0}}
      required: [text, times]
    observation: {$ref: "#/schemas/value"}
  expand_url:
    description: A URL template, filled in.
    args:
      type: object
      properties: {template: {type: string}, values: {type: object}}
      required: [template, values]
    observation: {type: object, properties: {url: {type: string}}, required: [url]}
  http:
    description: One HTTP request.
    args:
      type: object
      properties:
        url: {type: string}
        method: {type: string}
        query: {type: object}
        headers: {type: object}
        bearer: {type: string}
        basic: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
        form: {type: object}
        json: true
        pick: {$ref: "#/schemas/texts"}
        undo: {$ref: "#/schemas/undo"}
        batch: {type: string}
      required: [url]
    observation: {$ref: "#/schemas/answer"}
  mcp:
    description: One MCP request, to a URL or to the operator's endpoint.
    args:
      type: object
      properties:
        url: {type: string}
        endpoint: {const: operator}
        bearer: {type: string}
        session: {type: string}
        tool: {type: string}
        arguments: {type: object}
        method: {type: string}
        params: {type: object}
        pages_of: {type: string}
        pick: {$ref: "#/schemas/texts"}
        undo: {$ref: "#/schemas/undo"}
        batch: {type: string}
    observation: {$ref: "#/schemas/answer"}
  a2a:
    description: One A2A request.
    args:
      type: object
      properties:
        url: {type: string}
        bearer: {type: string}
        method: {type: string}
        params: {type: object}
        batch: {type: string}
      required: [url, method]
    observation: {$ref: "#/schemas/answer"}
  release:
    description: Sends the queued requests concurrently.
    args:
      type: object
      properties: {workers: {type: integer, minimum: 1, maximum: 16}}
      required: [workers]
    observation:
      type: object
      properties:
        results:
          type: array
          items:
            type: object
            properties:
              batch: {type: string}
              after: {type: array}
              status: {type: integer}
              result: true
              error: true
              text: {type: string}
      required: [results]
    extra_time: 1m
  irc_connect:
    description: Connects a named client, in place of any of that name.
    args:
      type: object
      properties: {client: {type: string}, nick: {type: string}}
      required: [client, nick]
  irc:
    description: Sends a line and waits for a message.
    args:
      type: object
      properties:
        client: {type: string}
        line: {type: string}
        json: {type: object}
        until: {type: object}
        give_up_after: {type: number}
        history: {type: boolean}
        undo: {$ref: "#/schemas/undo"}
      required: [client]
    observation:
      type: object
      properties:
        reply: {$ref: "#/schemas/irc-message"}
        messages: {type: array, items: {$ref: "#/schemas/irc-message"}}
        disclosed: {type: array}
      required: [messages, disclosed]
    extra_time: 10s
  key_pair:
    description: A new P-256 key.
    observation:
      type: object
      properties: {private_pem: {type: string}, public_pem: {type: string}}
      required: [private_pem, public_pem]
  sign_jwt:
    description: A JWT with a fresh `jti` that lives for `seconds`.
    args:
      type: object
      properties:
        key: {type: string}
        header: {type: object}
        claims: {type: object}
        seconds: {type: integer}
      required: [key, header, claims, seconds]
    observation: {type: object, properties: {token: {type: string}}, required: [token]}
  read_jwt:
    description: A JWT's parts, and whether the key that it names signed it.
    args:
      type: object
      properties: {token: {type: string}, keys: {type: array}}
      required: [token]
    observation:
      type: object
      properties:
        header: {type: object}
        claims: {type: object}
        scopes: {type: array}
        now: {type: integer}
        seconds_left: {type: number}
        verified: {type: boolean}
      required: [verified]
  proof_of_work:
    description: The first nonce that meets the difficulty, or the first that does not.
    args:
      type: object
      properties: {prefix: {type: string}, bits: {type: integer}, valid: {type: boolean}}
      required: [prefix, bits]
    observation: {type: object, properties: {nonce: {type: string}}, required: [nonce]}
    extra_time: 4m
  start:
    description: Starts a program that the user named, until the case ends.
    args:
      type: object
      properties: {program: {const: responder}, variables: {type: object}}
      required: [program]
  run:
    description: Runs a program that the user named, to its end.
    args:
      type: object
      properties:
        program: {enum: [agent, fault, login-code]}
        arguments: {$ref: "#/schemas/texts"}
        variables: {type: object}
        files: {type: object}
        seconds: {type: number}
        secret: {type: boolean}
        uninterrupted: {type: boolean}
        undo: {$ref: "#/schemas/undo"}
      required: [program, seconds]
    observation:
      type: object
      properties: {exit_status: {type: integer}, output: {type: string}, log: {type: string}}
      required: [exit_status]
  verify_webhook:
    description: Whether a delivery's signature header is good at the time `now`, in Unix seconds.
    args:
      type: object
      properties:
        secret: {type: string}
        header: {type: string}
        body: {type: string}
        now: {type: integer}
      required: [secret, header, body, now]
    observation: {type: object, properties: {valid: {type: boolean}}, required: [valid]}
