"""The whole site as one file, which is the same for either database. See docs/hosting.md."""
