"""What comes next: skills, routes, and Practice."""
