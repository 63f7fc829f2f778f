class SetupError(RuntimeError):
    """Something that the operator must put right. It is printed as one line, with no traceback."""
