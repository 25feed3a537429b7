"""The screens of Practice."""
