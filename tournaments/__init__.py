"""Pure tournament logic: formats, seating, scoring, the calendar and disputes."""
