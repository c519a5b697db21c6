"""The key at which the spellings of one name meet."""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = str.maketrans("’‘ʼ`", "''''")


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """Drop case, accents, full stops, hyphens and a leading "the"."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES))
        name = "".join(char for char in letters if not unicodedata.combining(char))
    words = re.sub(
        r"[-‐–,\"“”]", " ", name.casefold().replace(".", "").replace("&", " and ")
    ).split()
    key = " ".join(words[1:] if len(words) > 1 and words[0] == "the" else words)
    return key.replace(" 's", "'s")
