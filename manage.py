#!/usr/bin/env python
"""The same as the installed `gamesite` command."""

from gamesite.cli import main

if __name__ == "__main__":
    main()
