from tests.hall_lists.conftest import director

__all__ = ["director"]
