"""SignKeys: a keyboard for people who fingerspell. docs/developers/architecture.md says where to start reading."""
