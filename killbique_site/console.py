import logging
from typing import TextIO

from killbique_site import environment


def tell(text: str, file: TextIO) -> None:
    """Print a message for whoever started the command, unless a program reads our output as JSON."""
    if environment.text("KILLBIQUE_LOG_FORMAT") == "json":
        logging.getLogger("killbique").info(text)
    else:
        print(text, file=file, flush=True)
