/* Permanent ids, and finding things by them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef guint32 LwId;
#define LW_NO_ID 0
/* The largest id that a file may use, which leaves room to add more. */
#define LW_MAX_SAVED_ID 0xf0000000U

/* The positions of @items in the order of their ids. Each item begins with its LwId. */
guint32 *lw_id_index_new (const GPtrArray *items);
/* The position of the item with @id, or -1. */
int lw_id_index_find (const guint32 *index, const GPtrArray *items, LwId id);

/* A path is the ids of the parts that lead from a chip down to an instance inside it. */
GArray *lw_path_new (void);
bool lw_path_equal (const GArray *a, const GArray *b);

/* Whether two names are the same but for case, and for how Unicode spells their accents. */
bool lw_names_match (const char *a, const char *b);
/* The same for all names that match. */
char *lw_name_fold (const char *name);
