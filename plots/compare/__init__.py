"""The Python half of `amk compare`: what to measure, and what follows from it."""
