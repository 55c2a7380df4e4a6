"""Scenes in, plain data out: everything that the stage shows is decided here."""
