"""The static site: the same stage and the same Python, in a browser."""
