"""Reviews of finished matches, hints and the discard analyser."""
