"""Runs inside the sandbox and reports facts as JSON. Judges nothing."""
