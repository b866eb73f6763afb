"""The tables as they stood after given migrations, and their values as JSON."""

from base64 import b64encode
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils.duration import duration_iso_string

Migration = tuple[str, str]


def models_after(loader: MigrationLoader, applied: Iterable[Migration]) -> dict[str, type[Model]]:
    """By table. Today's models would not do for yesterday's database or backup."""
    state = loader.project_state([name for name in applied if name in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By column."""
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def to_plain(value: Any) -> Any:
    """The form that a field's `to_python` reads back, with nothing rounded."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode("ascii")
        case UUID() | Decimal():
            return str(value)
    return value
