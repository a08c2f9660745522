"""Who is left out, or drawn in, so that a campaign teaches something."""
