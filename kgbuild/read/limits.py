"""The limits on input. Each is well above what a corpus holds, and keeps one file from
exhausting the machine."""

MAX_DOCUMENT_CHARS = 10_000_000  # three times "War and Peace"
MAX_FILE_BYTES = 256 << 20  # unpacked, of a file that is read whole
WHOLE_TABLE_BYTES = 64 << 20  # a larger CSV or JSON Lines file is streamed, and has no limit
MAX_LINE_CHARS = 8 * MAX_DOCUMENT_CHARS
