"""A teacher’s own questions, made from a form and kept as plain values in a lesson’s notebook."""
