"""One module a command, with a function of the module's name; its docstring is the help.

`admin_link` is the command `admin-link`, and `import_` is `import`. `sandayi --help` imports every
module here, so each imports heavy libraries inside its function.
"""
