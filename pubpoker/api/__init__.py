"""What every app's JSON API shares."""
