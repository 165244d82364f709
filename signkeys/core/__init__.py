"""The values that stages hand on, errors, and the few tools that every stage needs."""
