from tests.site.showcase import shown

__all__ = ["shown"]
