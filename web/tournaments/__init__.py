"""What anyone may see of a tournament, as structs that the pages and the API share.

Each lists its fields. None holds the secret, a draft seating, or anything of a sealed board.
"""
