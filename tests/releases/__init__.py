"""What each release promised. Its folder is written once, by `freeze.py`, and never edited."""
