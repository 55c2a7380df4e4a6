"""The scene, its settings, its view and its link, with the checks on each."""
