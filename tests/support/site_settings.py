"""The real settings, but with a password hash that costs no time."""

from gamesite.settings import *

PASSWORD_HASHERS = [
    f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")
]
