from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gamesite import backups


class Command(BaseCommand):
    help = "Load a backup into an empty site, on SQLite or PostgreSQL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = backups.restore(file)
        self.stdout.write(f"Restored {rows:,} rows from {file}")
