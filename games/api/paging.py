from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from ninja import Schema
from pydantic import BaseModel, Field

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_offset: int | None = Field(description="The `offset` of the next page, or null.")


class Paging(Schema):
    limit: int = Field(50, ge=1, le=100)
    offset: int = Field(0, ge=0, le=1_000_000)

    def page(
        self, rows: "QuerySet[Any] | Sequence[Any]", describe: Callable[[Any], T]
    ) -> dict[str, Any]:
        # One row too many says whether there are more, which is cheaper than counting.
        end = self.offset + self.limit
        found = list(rows[self.offset : end + 1])
        return {
            "items": [describe(row) for row in found[: self.limit]],
            "next_offset": end if found[self.limit :] else None,
        }
