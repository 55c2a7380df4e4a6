"""What comes into hsviz and what goes out: tables, links, files, scripts and figures."""
