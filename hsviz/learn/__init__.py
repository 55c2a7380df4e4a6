"""The learners. Each takes lifted points φ of shape (n, d) and labels t = ±1, and returns a Run."""
