"""The teacher's screen, the projector, and the tables that classmates share."""
