/* Loads plugins and knows their chip types.
 *
 * Looking things up is safe from any thread. Modules are never unloaded, and a type lives as long as its
 * registry, which must outlive every project made with it.
 *
 * It emits "changed" when modules have been added or taken away. */
#pragma once

#include "lw-standing.h"
#include "lw-type.h"

#include <glib-object.h>

typedef struct {
  char *path;
  char *id;               /* The plugin's, as far as that is known; or else from the file's name */
  char *checksum;         /* Of the file when it was listed; NULL if it is trusted */
  const LwPlugin *plugin; /* NULL if it was refused or is disabled */
  char *refusal;          /* NULL if it is disabled */
  GPtrArray *types;       /* LwType */
  LwStanding standing;
  bool builtin;
  bool crashed_in_trial;
} LwModule;

#define LW_TYPE_REGISTRY (lw_registry_get_type ())
G_DECLARE_FINAL_TYPE (LwRegistry, lw_registry, LW, REGISTRY, GObject)

LwRegistry *lw_registry_new (void);
/* With the plugins of all the usual folders. */
LwRegistry *lw_registry_new_default (void);
/* Catches up with those folders, as if it were new. The types of a file that is unchanged stay the same. */
void lw_registry_refresh (LwRegistry *self);
/* Tries it in a child process first. A module that is refused or disabled is still listed. */
const LwModule *lw_registry_load_file (LwRegistry *self, const char *path);
/* Likewise, but without that trial. */
const LwModule *lw_registry_load_trusted (LwRegistry *self, const char *path);
/* Stops listing @module and finding its types, which stay valid for the parts that have them. */
void lw_registry_retire (LwRegistry *self, const LwModule *module);

const LwType *lw_registry_find_type (LwRegistry *self, const char *id);
/* LwModule, in the order of loading. Only for the thread that loads. */
const GPtrArray *lw_registry_get_modules (LwRegistry *self);
