"""What the settings are built from: the environment, folders, addresses and logging."""
