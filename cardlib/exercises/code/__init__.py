"""Checking the functions that pupils write."""
