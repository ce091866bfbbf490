/* One instance of a template in the flattened circuit. */
#pragma once

#include "lw-template.h"

typedef struct {
  const LwTemplate *body;
  guint32 *outer_nets; /* Owned */
  guint32 first_net;
  guint32 first_cell;
  guint32 first_unit;
} LwInstance;

void lw_instance_clear (LwInstance *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwInstance, lw_instance_clear)

/* The flat number of one of the template's nets. */
static inline guint32
lw_instance_get_net (const LwInstance *self, guint32 net)
{
  return self->outer_nets && net < self->body->n_outer ? self->outer_nets[net]
                                                       : self->first_net + net - self->body->n_outer;
}

/* The instance borrows @outer_nets, which has room for those of the child. */
static inline LwInstance
lw_instance_view_child (const LwInstance *self, const LwChild *child, guint32 *outer_nets)
{
  for (guint32 i = 0; i < child->body->n_outer; i++)
    outer_nets[i] =
        lw_instance_get_net (self, g_array_index (self->body->child_outers, guint32, child->first_outer + i));
  return (LwInstance){ child->body, outer_nets, self->first_net + child->net_offset,
                       self->first_cell + child->cell_offset, self->first_unit + child->unit_offset };
}

/* Sets @child, which may be @self, to the instance of @part. Fails if there is none. */
bool lw_instance_enter (const LwInstance *self, LwId part, LwInstance *child);
/* Sets @self to the instance that @path leads to from the chip under @top. */
bool lw_instance_find (LwInstance *self, const LwTemplate *top, const LwId *path, guint depth);
/* The path from the chip under @top to the part that a flat cell belongs to, that part included. */
GArray *lw_instance_locate_cell (const LwTemplate *top, guint32 cell);
