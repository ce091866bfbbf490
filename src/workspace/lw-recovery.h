/* Copies of unsaved work, in the user's data folder. The program that keeps one holds a lock on it, which
 * the system drops when that program dies; so a copy with no lock was left by a crash. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
  char *stem; /* The path of its files, without their extensions */
  int lock;   /* A descriptor, or -1 until the first write */
  /* Of one that was left behind */
  char *name;
  GFile *origin; /* May be NULL */
  char *etag;
  GDateTime *time;
} LwRecovery;

LwRecovery *lw_recovery_new (void);
/* Leaves its files where they are. */
void lw_recovery_free (LwRecovery *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRecovery, lw_recovery_free)

bool lw_recovery_write (LwRecovery *self, GBytes *contents, const char *name, GFile *origin, const char *etag,
                        GError **error);
void lw_recovery_discard (LwRecovery *self);
GFile *lw_recovery_get_file (const LwRecovery *self);
/* The LwRecovery of each crash, now locked by the caller. */
GPtrArray *lw_recovery_claim_abandoned (void);
