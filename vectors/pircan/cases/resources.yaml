id: gated-resource
title: A gated resource is found by all, and read only while resource:read is held
world: network
needs: [operator]
let: {check: R-01}
steps:
  - use: three-agents
  - {use: publish, with: {who: B, label: open, access: public}}
  - {use: reads-resource, with: {who: A, label: open}}
  - {use: publish, with: {who: B, label: gated, access: agreement}}
  - {use: finds-resource, with: {who: A, label: gated, readable: false}}
  - {use: read-is-refused, with: {who: A, label: gated}}
  - {use: agree, with: {from: C, to: B}}
  - {use: agree, with: {from: A, to: B, scopes: ["resource:read"]}}
  - {use: read-is-refused, with: {who: C, label: gated}}
  - {use: finds-resource, with: {who: A, label: gated, readable: true}}
  - {use: reads-resource, with: {who: A, label: gated}}
  - {use: revoke, with: {who: B, agreement: A-B}}
  - {use: read-is-refused, with: {who: A, label: gated}}
