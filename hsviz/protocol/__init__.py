"""A question in, and an answer out, however they travel."""
