"""Backups that either database can restore, in this release or any later one."""

from .dump import backup
from .load import restore

__all__ = ["backup", "restore"]
