/* Verilog has ports where a sheet has a display or a keyboard. To compare the two, the sheet gets them too.
 */
#pragma once

#include "lw-netlist.h"

/* @model, with each pin “LABEL/PIN” that @chip has for such a part on its sheet. An input takes the place of
 * that part's output. */
LwNetlist *lw_netlist_unplug_devices (const LwNetlist *model, const LwChip *chip, GCancellable *cancellable,
                                      GError **error);
