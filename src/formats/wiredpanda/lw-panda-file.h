/* The contents of one .panda file, in wiRedPanda's own terms. */
#pragma once

#include "import/lw-import.h"

/* Numbered as in files. */
typedef enum {
  LW_PANDA_BUTTON = 1,
  LW_PANDA_SWITCH,
  LW_PANDA_LED,
  LW_PANDA_NOT,
  LW_PANDA_AND,
  LW_PANDA_OR,
  LW_PANDA_NAND,
  LW_PANDA_NOR,
  LW_PANDA_CLOCK,
  LW_PANDA_XOR,
  LW_PANDA_XNOR,
  LW_PANDA_VCC,
  LW_PANDA_GND,
  LW_PANDA_DISPLAY_7,
  LW_PANDA_D_LATCH,
  LW_PANDA_D_FLIP_FLOP = 17,
  LW_PANDA_JK_FLIP_FLOP,
  LW_PANDA_SR_FLIP_FLOP,
  LW_PANDA_T_FLIP_FLOP,
  LW_PANDA_ROTARY,
  LW_PANDA_IC,
  LW_PANDA_NODE,
  LW_PANDA_MUX,
  LW_PANDA_DEMUX,
  LW_PANDA_BUZZER,
  LW_PANDA_DISPLAY_14,
  LW_PANDA_TEXT,
  LW_PANDA_LINE,
  LW_PANDA_TRUTH_TABLE,
  LW_PANDA_AUDIO_BOX,
  LW_PANDA_SR_LATCH,
  LW_PANDA_DISPLAY_16,
  LW_PANDA_N_TYPES,
} LwPandaType;

typedef enum { LW_PANDA_WIRED, LW_PANDA_TRANSMITTER, LW_PANDA_RECEIVER } LwPandaWireless;

typedef struct {
  LwPandaType type;
  LwPoint position;
  double rotation;
  bool flipped_x, flipped_y;
  char *label;
  guint32 key;
  guint n_inputs, n_outputs;

  bool locked;
  guint64 state; /* Whether a switch is on, or where a rotary points */
  double frequency, delay, volume;
  char *text; /* A colour, or the name of an IC or a sound file; never NULL */
  GBytes *table;
  LwPandaWireless wireless;
  bool has_picture; /* Of the user's own */
} LwPandaElement;

typedef struct {
  guint element;
  guint port; /* Among its inputs, or its outputs */
} LwPandaPort;

typedef struct {
  LwPandaPort from, to;
} LwPandaWire;

typedef struct {
  GArray *elements;     /* LwPandaElement */
  GArray *wires;        /* LwPandaWire */
  GHashTable *embedded; /* A name to the GBytes of a whole file */
  guint n_lost_wires;
} LwPandaFile;

/* What it holds and inflates counts towards the limits of @import. */
LwPandaFile *lw_panda_file_parse (GBytes *contents, LwImport *import, GError **error);
void lw_panda_file_free (LwPandaFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPandaFile, lw_panda_file_free)

#define lw_panda_element(file, index) (&g_array_index ((file)->elements, LwPandaElement, index))

/* Reads the header, and returns the rest, inflated. That is taken from *@budget. */
GBytes *lw_panda_unwrap (GBytes *contents, guint *version, gsize *budget, GError **error);

/* Whether it starts as a file of any version. */
bool lw_panda_is_file (GBytes *contents);
/* Switches, lamps and the like. */
bool lw_panda_is_input (const LwPandaElement *element);
bool lw_panda_is_output (const LwPandaElement *element);
