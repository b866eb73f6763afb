import os
import tempfile

os.environ.setdefault("GAMESITE_DATA_DIR", tempfile.mkdtemp(prefix="gamesite-"))

from gamesite.settings import *

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
