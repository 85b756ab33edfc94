"""Entering the results of a hall event: what pages and the API share."""
