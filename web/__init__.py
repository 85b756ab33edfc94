"""The site: pages, the JSON API and their translations."""
