class SetupError(RuntimeError):
    """Something that the operator must put right. It is printed as one line, with no traceback."""


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]
