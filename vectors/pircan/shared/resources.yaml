patterns:
  resource-read:
    $use: call
    $with: {tool: read_resource, arguments: {resource_id: {$ref: <label>.id}}}

groups:
  publish:
    note: WHO publishes a resource with `access` public or agreement. Binds LABEL.id and .content.
    params: [who, label, access]
    steps:
      - {use: hidden-text, with: {name: {$text: <label>.content}}}
      - op: mcp
        args:
          $merge:
            - $use: call
              $with:
                tool: publish_resource
                arguments:
                  title: {$text: <label><tag>}
                  content: {$ref: <label>.content}
                  access: {$ref: access}
            - pick: [resource_id]
        expect: {<check>: {$use: tool-ok}}
        bind: {found: {resource_id: {$bind: <label>.id}}}

  finds-resource:
    note: Checks that WHO's search lists the resource as `readable` or not, and never its content.
    params: [who, label, readable]
    steps:
      - op: mcp
        args: {$use: call, $with: {tool: search_resources, arguments: {q: {$text: <label><tag>}}}}
        expect:
          <check>:
            $all:
              - $use: listed
                $with: {items: {$some: {title: {$text: <label><tag>}, readable: {$ref: readable}}}}
            disclosed: {$none: {$ref: <label>.content}}

  reads-resource:
    note: Checks that WHO gets the content.
    params: [who, label]
    steps:
      - op: mcp
        args: {$use: resource-read}
        expect: {<check>: {$all: [{$use: tool-ok}], disclosed: {$some: {$ref: <label>.content}}}}

  read-is-refused:
    note: >-
      Checks that WHO is refused in the words used for a resource that does not exist, unless those
      words quote the id.
    params: [who, label]
    steps:
      - op: mcp
        args: {$use: call, $with: {tool: read_resource, arguments: {resource_id: {$use: unknown-id}}}}
        require: {$use: answered}
        bind: {$all: [{$use: tool-refused}], text: {$bind: missing}}
      - op: mcp
        args: {$use: resource-read}
        require: {$use: answered}
        expect:
          <check>:
            $all: [{$use: tool-refused}]
            disclosed: {$none: {$ref: <label>.content}}
            $any:
              - text: {$ref: missing}
              - {text: {$contains: {$ref: <label>.id}}, $step: {missing: {$contains: {$use: unknown-id}}}}
