"""Turn bytes into text."""

from charset_normalizer import from_bytes

from kgbuild.errors import InputError


def decode(data: bytes, where: str) -> str:
    """Give the text with "\\n" line ends, so that offsets and ids do not depend on the editor."""
    # Unrestricted, the guess misreads Western names as other alphabets.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError(
            f"{where}: this is not UTF-8, UTF-16 or Windows-1252 text; save it as UTF-8"
        )
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
