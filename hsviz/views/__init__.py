"""The parts of pictures that topics share."""
