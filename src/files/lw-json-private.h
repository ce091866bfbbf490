#pragma once

#include "lw-json.h"

typedef enum {
  LW_JSON_NULL,
  LW_JSON_FLAG,
  LW_JSON_INTEGER,
  LW_JSON_REAL,
  LW_JSON_TEXT,
  LW_JSON_ARRAY,
  LW_JSON_OBJECT,
} LwJsonKind;

struct _LwJson {
  LwJsonKind kind;
  guint n_items;
  union {
    gint64 integer; /* Of a flag too */
    double real;
    const char *text;
    const LwJson *items; /* An object has two for each member: its value, then its key */
  };
};
