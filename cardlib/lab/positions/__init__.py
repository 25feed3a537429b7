"""The four questions that need the rules of Books, and so have a table to set up instead of a sentence."""
