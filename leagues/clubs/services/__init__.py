"""Every write, once. Each takes an `Actor`, and refuses one who may not do it."""
