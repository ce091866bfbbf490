/* Input past these is refused before any work is spent on it. docs/file-format.md states them. */
#pragma once

#define LW_MAX_FILE_MEGABYTES 64
#define LW_MAX_FILE_BYTES ((gsize)LW_MAX_FILE_MEGABYTES << 20)
#define LW_MAX_NESTING 64
#define LW_MAX_JSON_VALUES 24000000
#define LW_MAX_ENTRIES 500000     /* Tests, stars and the like, in a project */
#define LW_MAX_TEST_LINES 4000000 /* Rows and columns, likewise */
#define LW_MAX_CHIPS 300000       /* More than a saved project has room for */
#define LW_MAX_CHIP_DEPTH 256
#define LW_MAX_PATH_LENGTH (2 * LW_MAX_CHIP_DEPTH) /* An array is a step of its own */
#define LW_MAX_PLACED_PINS 5000000
#define LW_MAX_PARAMETERS 32 /* Of a chip */
#define LW_MAX_COPIES 1024   /* In an array */
#define LW_MAX_EXPANDED_ITEMS 2000000
#define LW_MAX_CELLS 50000000
#define LW_MAX_MEMORY_BYTES ((guint64)1 << 30)
#define LW_MAX_COORDINATE 1e7
