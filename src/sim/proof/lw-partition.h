/* Classes of items that no simulation has yet told apart. An item's leader is the first of its class. */
#pragma once

#include <glib.h>

/* @leaders starts as zeros, for one class. Splits those whose items have different @words, and returns the
 * lanes in which they differ. */
guint64 lw_partition_refine (guint32 *leaders, const guint64 *words, guint32 n_items);
