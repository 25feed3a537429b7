"""The Lab: build a question without code, see its exact answer, try it by dealing, and make a lesson of it."""
