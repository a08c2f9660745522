"""What a file says of consent and opt-outs."""
