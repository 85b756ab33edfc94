"""The socket that live tables are played through. `docs/socket-protocol.md` describes it."""
