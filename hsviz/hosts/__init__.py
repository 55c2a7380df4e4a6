"""What joins the stage and the protocol to a way of running hsviz."""
