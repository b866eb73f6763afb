import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_site(request, make_site):
    """A site with no players that is not running, on each database."""
    if request.param == "sqlite":
        return make_site(start=False)
    return make_site(start=False, DATABASE_URL=request.getfixturevalue("postgres").new_database())
