/* What multiplexers, demultiplexers and decoders share. */
#pragma once

#include "builtin.h"

#define MAX_SELECT_WIDTH 6
#define MAX_WAYS (1 << MAX_SELECT_WIDTH)

/* Every plexer starts its list of parameters with these. */
enum { SELECT_WIDTH, WAYS, SEPARATE_SELECT, HAS_ENABLE, DISABLED, PULLED, FIRST_DECIDES, N_PLEXER_PARAMS };
enum { REST_ZERO, REST_FLOATING };

extern const LwChoice rests[];

#define SELECT_WIDTH_PARAM(initial)                                                                          \
  LW_WIDTH_PARAM ("select_width", N_ ("Select bits"), (initial), MAX_SELECT_WIDTH)
#define DISABLED_PARAM FOLDED_CHOICE ("disabled", N_ ("Output while disabled"), rests)
#define PLEXER_PARAMS(select_width)                                                                          \
  [SELECT_WIDTH] = SELECT_WIDTH_PARAM (select_width),                                                        \
  [WAYS] = { .id = "ways",                                                                                   \
             .show = LW_SHOW_FOLDED,                                                                         \
             .name = N_ ("Ways"),                                                                            \
             .kind = LW_PARAM_NUMBER,                                                                        \
             .maximum = MAX_WAYS,                                                                            \
             .description =                                                                                  \
                 N_ ("0 for as many as can be selected; selecting one that is left out gives unknown") },    \
  [SEPARATE_SELECT] = FOLDED_FLAG ("separate", N_ ("Separate select pins"), false, NULL),                    \
  [HAS_ENABLE] = FLAG_PARAM ("enable_pin", N_ ("Enable input"), false, NULL), [DISABLED] = DISABLED_PARAM,   \
  [PULLED] = PULLED_PARAM,                                                                                   \
  [FIRST_DECIDES] =                                                                                          \
      IMPORT_FLAG ("first_decides", N_ ("First undefined select decides"), false,                            \
                   N_ ("With separate select pins, an unknown one hides an error on a later one"))

unsigned count_ways (const LwParams *params);
/* Adds the select and enable pins, and sets the size. */
void shape_controls (const LwParams *params, LwShape *shape);
LwSignal get_select (const LwParams *params, LwBuilder *builder);
/* LW_NO_SIGNAL if it has no such pin. */
LwSignal get_enable (const LwParams *params, LwBuilder *builder);
/* @signal while @condition is 1 or LW_NO_SIGNAL, and else what @rest says. */
LwSignal build_passing (LwBuilder *builder, LwSignal signal, LwSignal condition, int64_t rest);

/* A trapezium with leads. @narrow is 1 if its right side is the short one, else -1. */
void paint_trapezium (LwCanvas *canvas, double narrow);
/* The trapezium of a plexer, with its ways numbered from the pin @first_way on and the chosen one marked. */
void draw_plexer (LwCanvas *canvas, unsigned first_way, double narrow, bool shows_path);
