"""Pages. Each module's `router` is served; see `web.app`."""
