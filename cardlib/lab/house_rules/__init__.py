"""House rules, side by side: change a rule, and see what it does to thousands of games."""
