/* What the importers have in common. */
#pragma once

#include "lw-problem.h"
#include "lw-reach.h"
#include "lw-registry.h"
#include "lw-unique.h"

#include <gio/gio.h>

/* A project in the making. */
typedef struct {
  LwRegistry *registry;
  LwProject *project;
  GPtrArray *problems;
  GCancellable *cancellable;
  const LwReach *reach; /* NULL if the input came from no file */
  GHashTable *chip_names;
  GHashTable *recipes;  /* The chips made from them */
  GHashTable *reported; /* Messages */
  gsize byte_budget;    /* All the files of an import share the limit on size */
  gint64 routing_budget;
  gint64 pin_budget;
  gsize n_chips, n_items; /* In all its files so far */
} LwImport;

void lw_import_init (LwImport *self, LwPreset preset, LwRegistry *registry, GPtrArray *problems,
                     GCancellable *cancellable);
void lw_import_clear (LwImport *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwImport, lw_import_clear)

/* A draft, which the project owns, under @name or the next free one like it. */
LwChip *lw_import_add_chip (LwImport *self, const char *name);
/* Seals the project and hands it over, unless its chips contain themselves. With NULL for @main_chip, that is
 * the largest that no other uses. */
LwProject *lw_import_finish (LwImport *self, const LwChip *main_chip, GError **error);
/* Counts the pins of a part or a chip. A short file can ask for any number, so it fails past a limit. */
bool lw_import_count_pins (LwImport *self, guint n_pins, GError **error);
/* Likewise for chips, and for parts and wires, before anything is made for them. */
bool lw_import_count_chips (LwImport *self, gsize n_chips, GError **error);
bool lw_import_count_items (LwImport *self, gsize n_items, GError **error);
/* Each message is listed once. @chip may be NULL. */
void lw_import_report (LwImport *self, const LwChip *chip, LwId item, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* As lw_reach_find (). */
GFile *lw_import_find_file (LwImport *self, GFile *folder, const char *path, GError **error);
GBytes *lw_import_read_file (LwImport *self, GFile *file, GError **error);
/* What follows the last slash or backslash. */
const char *lw_import_get_bare_name (const char *path);

#define LW_IMPORT_VERSION(major, minor, patch) (((major)*1000 + (minor)) * 1000 + (patch))
/* Such as "3.8.0", as LW_IMPORT_VERSION () gives it. */
guint lw_import_parse_version (const char *text);

/* @label without the @spaces around it or, if nothing is left, such as "in3". */
char *lw_import_make_base_name (const char *label, const char *spaces, bool is_output, guint number);

/* A part with @settings such as "width=8 group=4", fitted to @outline unless that is NULL. If its plugin is
 * missing, it is a placeholder that will come alive with them. */
LwPart *lw_import_make_part (LwRegistry *registry, const char *type_id, const char *settings,
                             const LwShape *outline);

/* A pin of the original, and where it is on the sheet. */
typedef struct {
  const char *id; /* Interned */
  LwDirection direction;
  guint width;
  LwPoint point;
} LwSpot;

/* The place of an original on the sheet. */
typedef struct {
  LwBox body;
  guint rotation;
  bool flipped;
  GArray *spots; /* LwSpot */
} LwFootprint;

/* A part that fills @footprint, with its pins on the spots of their ids. */
LwPart *lw_import_place_part (LwImport *self, const char *type_id, const char *settings,
                              const LwFootprint *footprint);
/* Turns and moves @part so that its first pin is at @point and faces @side. */
void lw_import_hang_part (LwPart *part, LwPoint point, LwSide side);
/* A small fallback, constant or arrow, likewise. One that has an input has that there. */
LwPart *lw_import_make_fallback (LwImport *self, bool high, LwPoint point, LwSide side);
LwPart *lw_import_make_tie (LwImport *self, guint width, bool high, LwPoint point, LwSide side);
LwPart *lw_import_make_one_way (LwImport *self, guint width, LwPoint point, LwSide side);
/* A built-in's pin by its id, or a chip's by its name; or NULL. @shape is needed only for a chip. */
const LwPin *lw_import_find_pin (const LwPart *part, const LwShape *shape, const char *id);
/* The side of @box that is nearest to @point. */
LwSide lw_box_find_side (LwBox box, LwPoint point);
/* @point, moved by @distance towards @side. */
LwPoint lw_point_step (LwPoint point, LwSide side, double distance);
/* Gives @chip a face that fills @body, with the pin part @pins[i] as near to @points[i] as can be. */
void lw_import_fit_face (LwChip *chip, LwBox body, const LwId *pins, const LwPoint *points, guint n_pins);
