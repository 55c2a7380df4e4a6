"""The pages and their topics, each with its prose."""
