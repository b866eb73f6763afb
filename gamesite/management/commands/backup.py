from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from gamesite import backups


class Command(BaseCommand):
    help = "Write a consistent copy of everything to a file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write it, such as parlour.backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = backups.backup(file)
        self.stdout.write(f"Backed up {rows:,} rows to {file}")
