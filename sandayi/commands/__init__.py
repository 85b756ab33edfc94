"""One module a command, with a function of the module's name; its docstring is the help.

A trailing underscore is dropped (`import_`). `sandayi --help` imports every module here, so each
imports heavy libraries inside its function.
"""
