"""Notices in the site, by email and by web push."""
