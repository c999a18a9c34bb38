"""Rename whatever a user names: a class, function, variable, parameter or string key."""
