/* Edits of parameters, expressions and arrays, in the manner of lw-edit.h. */
#pragma once

#include "lw-edit.h"

/* Adds the parameter if @chip lacks it. */
LwProject *lw_edit_set_parameter (const LwProject *project, LwId chip, const char *name, gint64 value,
                                  GError **error);
/* Expressions and instances follow. */
LwProject *lw_edit_rename_parameter (const LwProject *project, LwId chip, const char *name,
                                     const char *new_name, GError **error);
/* What used it keeps the value that it has now. */
LwProject *lw_edit_remove_parameter (const LwProject *project, LwId chip, const char *name);

/* Gives the setting @key (see lw-bindings.h) of the selected parts a number or an expression. A name that is
 * new becomes a parameter, with the value @usual. More than one copy makes an array. */
LwProject *lw_edit_set_expression (const LwProject *project, LwId chip, LwSelection *selection,
                                   const char *key, const char *text, gint64 usual, GError **error);
LwProject *lw_edit_set_spread (const LwProject *project, LwId chip, LwSelection *selection,
                               LwArrayPin setting, GError **error);

/* For a draft with parts from @source: adds the parameters of that which they use and it lacks. */
void lw_chip_borrow_parameters (LwChip *self, const LwChip *source);
/* Makes the new instance @part pass on those of @parameters that its @definition has too. */
void lw_part_pass_parameters (LwPart *part, const LwChip *definition, const LwBindings *parameters);
/* An expression that follows the width of @net as its chip's parameters change; NULL if that width is fixed,
 * or no simple one does. */
char *lw_nets_find_width_expression (const LwNets *nets, const LwProject *project, guint32 net);
/* Gives the chip a pin for each pin of the selected parts that needs a wire and has none. */
LwProject *lw_edit_add_pins (const LwProject *project, LwId chip, LwSelection *selection);
