"""The lessons: their files, the page that shows them, and the exercises."""
