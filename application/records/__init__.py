"""Files of hand records: reading them, importing them into a club and exporting them again."""
