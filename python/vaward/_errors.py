class Error(Exception):
    """Why a question has no answer. It prints as the command's message and remedy."""


class InputError(Error, ValueError):
    """An argument, or a file that it names, is at fault."""


class WriteError(Error):
    """A file could not be written."""


class GameError(Error):
    """A bot broke the rules, crashed or hung."""
