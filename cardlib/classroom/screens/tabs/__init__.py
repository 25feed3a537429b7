"""The tabs of the teacher's screen, one to a file."""
