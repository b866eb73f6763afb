"""The operations, by subject. Each is a thin call of the actions and queries behind the pages."""
