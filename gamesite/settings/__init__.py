"""Django's settings, one subject a file."""

from .accounts import *
from .base import *
from .ladders import *
from .notices import *
from .play import *
