"""The JSON API, over the same actions as the pages."""
