"""The page on which a teacher writes questions of their own."""
