"""Small tools that every app uses. They know nothing of leagues."""
