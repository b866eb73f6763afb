"""The real settings, with the baseline views added."""

from tests.support.site_settings import *

ROOT_URLCONF = "benchmarks.site.urls"
