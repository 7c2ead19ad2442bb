"""Entering a result: tapping, pasting or uploading, then the draft and its preview."""
