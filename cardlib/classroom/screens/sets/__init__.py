"""Sets of questions: the teacher makes them, pupils answer them, and their marks go into the gradebook."""
