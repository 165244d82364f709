"""SignKeys: a keyboard for people who fingerspell. docs/architecture.md says where to start reading."""
