#pragma once

#include "lw-template.h"

/* Owns the templates of one project. */
typedef struct {
  LwProject *project;
  GPtrArray *templates;
  GHashTable *by_chip;
  GHashTable *by_part;
} LwTemplates;

LwTemplates *lw_templates_new (const LwProject *project);
void lw_templates_free (LwTemplates *self);

/* @chip with an input on each pin that takes one. Its children are those inputs, each with the id of its
 * pin, and last the chip, with LW_NO_ID. */
const LwTemplate *lw_templates_get_top (LwTemplates *self, const LwChip *chip, GError **error);
