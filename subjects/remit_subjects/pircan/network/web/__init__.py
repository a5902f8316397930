"""The HTTP surfaces: documents, OAuth, MCP, A2A and the portal."""
