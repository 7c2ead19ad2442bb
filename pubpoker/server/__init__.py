"""Running the site: its processes, request handler, periodic jobs and health checks."""
