"""The parts of a lesson. Each takes the lesson, or its number."""
