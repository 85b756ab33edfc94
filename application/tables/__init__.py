"""Live tables. `setting.py` says how to host one."""
