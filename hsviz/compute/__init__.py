"""Remembered runs, jobs that advance in slices, and the Executor for slow calls."""
