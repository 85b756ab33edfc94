from tests.hall_lists.conftest import app, club, director

__all__ = ["app", "club", "director"]
