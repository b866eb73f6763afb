"""Downloading, uploading and checking matches."""
