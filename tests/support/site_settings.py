"""The real settings, but with a password hash that costs no time."""

from gamesite.settings import *

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
