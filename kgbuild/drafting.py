"""Write a file or a folder so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.errors import ExportError


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Give a path to write at, which takes the target's place if all goes well."""
    place = target.resolve()
    try:
        with TemporaryDirectory(prefix=".kgbuild-", dir=place.parent) as folder:
            draft = Path(folder, "new")
            yield draft
            if draft.is_dir() and place.is_dir():
                place.rename(Path(folder, "old"))
            draft.replace(place)
    except OSError as error:
        raise ExportError(f"{target}: {error.strerror or error}") from error
