"""The coach's words for each game."""

from typing import Any

from .cribbage import CribbagePhrasebook
from .mahe import MahePhrasebook
from .phrasebook import Phrasebook

PHRASEBOOKS: dict[str, Phrasebook[Any]] = {
    "cribbage": CribbagePhrasebook(),
    "mahe": MahePhrasebook(),
}
