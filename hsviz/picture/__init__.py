"""The plain data that the stage paints."""
