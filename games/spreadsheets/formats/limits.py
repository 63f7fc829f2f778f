"""How much a file may hold, and what reading it may cost. The workbook's process loads this too."""

MEGABYTE = 1024 * 1024
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
# Empty rows don't count against MAX_ROWS, since Excel saves a formatted column down to its last row.
MAX_ROWS_WITH_EMPTY = 2 * 1_048_576
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 2_000_000
# A workbook stores a repeated text once, so a small one could hold far more than the largest CSV file.
MAX_CHARACTERS = 20_000_000

MAX_MEMORY = 400 * MEGABYTE
MAX_CPU_SECONDS = 30
