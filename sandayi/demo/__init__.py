"""The demonstration club. It is made through the same services that people use."""
