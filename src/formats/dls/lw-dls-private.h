#pragma once

#include "import/lw-import.h"
#include "lw-json.h"

/* One square of its grid is one of ours. */
#define LW_DLS_SCALE 80.0
#define LW_DLS_DESCRIPTION "ProjectDescription.json"

/* The files of a project. */
typedef struct {
  GBytes *description;
  GHashTable *chips; /* A file's name, without ".json", to its GBytes */
} LwDlsFiles;

/* The project's folder, if @file is a folder or a ProjectDescription.json; else NULL. */
GFile *lw_dls_find_folder (GFile *file);
/* From a folder or a zip. */
bool lw_dls_files_read (LwDlsFiles *self, const LwSource *source, GError **error);
void lw_dls_files_clear (LwDlsFiles *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwDlsFiles, lw_dls_files_clear)

LwProject *lw_dls_import_files (const LwDlsFiles *files, const LwSource *source, GError **error);

typedef struct {
  gint64 id;
  const char *pin; /* Ours; interned */
  bool is_output;
  guint width;
  LwPoint offset; /* From the part's position */
  LwWireColor color;
} LwDlsPin;

/* A dev pin or a subchip, as wires see it. */
typedef struct {
  LwPart *part; /* Owned by the chip */
  GArray *pins; /* LwDlsPin */
  bool is_bus;
  bool drives_alone;    /* Its outputs are one-way already */
  bool is_placeholder;  /* Its pins are guessed from the wires */
  double display_scale; /* From the size of our display to that of theirs; 0 if it has none */
} LwDlsNode;

typedef struct {
  LwJson *json;
  LwChip *chip;       /* Owned by the project */
  GHashTable *nodes;  /* gint64 id to LwDlsNode */
  GArray *pins;       /* LwDlsPin, as on an instance */
  bool old_palette;   /* Saved before orange was added */
  bool custom_layout; /* Its pins have places of their own on its face */
} LwDlsChip;

typedef struct {
  LwImport base;
  GHashTable *chips;  /* Case-folded name to LwDlsChip */
  GHashTable *shared; /* A built-in's name and settings to the first part made for them */
  gint64 clock_ticks;
} LwDlsImport;

#define lw_dls_report(import, chip, ...) lw_import_report (&(import)->base, (chip), LW_NO_ID, __VA_ARGS__)

LwPoint lw_dls_read_point (const LwJson *node);
LwWireColor lw_dls_read_color (const LwDlsChip *chip, const LwJson *node);
LwDlsChip *lw_dls_find_chip (const LwDlsImport *import, const char *name);
LwDlsNode *lw_dls_find_node (const LwDlsChip *chip, gint64 id);
/* Sets the offsets of @pins down both sides of a body. */
void lw_dls_lay_out_pins (GArray *pins, double width, double height);

/* First the pins and face, which other chips need; then, once all have those, the sheet. It takes @json. */
LwDlsChip *lw_dls_chip_new (LwDlsImport *import, LwJson *json, const char *file_name);
void lw_dls_chip_fill (LwDlsImport *import, LwDlsChip *self);
void lw_dls_chip_free (LwDlsChip *self);

/* Fills @node, and says whether @name is a built-in that can be imported. */
bool lw_dls_make_builtin (LwDlsImport *import, const char *name, const LwJson *data, LwDlsNode *node);
/* The library item for a built-in's name, or NULL. */
char *lw_dls_format_builtin_item (const char *name);
/* Whether it is one of the Community Edit's built-ins that have no counterpart. */
bool lw_dls_is_unsupported_builtin (const char *name);

void lw_dls_import_wires (LwDlsImport *import, LwDlsChip *chip);
