/* Loads plugins and knows their chip types.
 *
 * Looking things up is safe from any thread. Modules are never unloaded, and a type lives as long as its
 * registry, which must outlive every project made with it.
 *
 * It emits "changed" when lw-plugins.h has added or taken away modules. */
#pragma once

#include "lw-type.h"

#include <glib-object.h>

typedef struct {
  char *path;
  const LwPlugin *plugin; /* NULL if it was refused or is disabled */
  char *refusal;
  GPtrArray *types; /* LwType */
  bool builtin;
  bool disabled; /* Then it has no refusal either */
} LwModule;

#define LW_TYPE_REGISTRY (lw_registry_get_type ())
G_DECLARE_FINAL_TYPE (LwRegistry, lw_registry, LW, REGISTRY, GObject)

LwRegistry *lw_registry_new (void);
/* With the plugins of all the usual folders. */
LwRegistry *lw_registry_new_default (void);
/* Tries it in a child process first. A module that is refused is still listed, with the reason. */
const LwModule *lw_registry_load_file (LwRegistry *self, const char *path);
/* Likewise, but without that trial. */
const LwModule *lw_registry_load_trusted (LwRegistry *self, const char *path);
/* Lists a file without running any of it. */
const LwModule *lw_registry_add_disabled (LwRegistry *self, const char *path);
/* Stops listing @module and finding its types, which stay valid for the parts that have them. */
void lw_registry_retire (LwRegistry *self, const LwModule *module);

const LwType *lw_registry_find_type (LwRegistry *self, const char *id);
/* LwModule, in the order of loading. Only for the thread that loads. */
const GPtrArray *lw_registry_get_modules (LwRegistry *self);
