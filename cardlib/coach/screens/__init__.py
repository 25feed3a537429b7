"""The odds beside a table, the review of a game, and the arena."""
