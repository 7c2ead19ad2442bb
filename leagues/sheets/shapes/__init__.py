"""One reader for each way of laying out a result. Each gives None for a sheet of another shape."""
