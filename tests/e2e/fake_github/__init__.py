"""A strict GitHub on loopback, for end-to-end tests and the demo. docs/testing.md describes it."""
