"""The page on what the lift does and does not do: one module for each topic."""
