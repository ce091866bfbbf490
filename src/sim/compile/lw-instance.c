#include "lw-instance.h"

void
lw_instance_clear (LwInstance *self)
{
  g_clear_pointer (&self->outer_nets, g_free);
}

bool
lw_instance_enter (const LwInstance *self, LwId part, LwInstance *child)
{
  const LwChild *found = lw_template_find_child (self->body, part);

  if (!found)
    return false;

  LwInstance entered = lw_instance_view_child (self, found, g_new0 (guint32, found->body->n_outer + 1));
  lw_instance_clear (child);
  *child = entered;
  return true;
}

bool
lw_instance_find (LwInstance *self, const LwTemplate *top, const LwId *path, guint depth)
{
  bool found = lw_instance_enter (&(LwInstance){ .body = top }, LW_NO_ID, self);

  for (guint i = 0; found && i < depth; i++)
    found = lw_instance_enter (self, path[i], self);
  return found;
}

/* The last child that starts at or before @cell, which passes over children with no cells. */
static const LwChild *
find_owner (const LwTemplate *body, guint32 cell)
{
  guint low = 0;
  guint high = body->children->len;

  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (g_array_index (body->children, LwChild, middle).cell_offset <= cell)
      low = middle;
    else
      high = middle;
  }
  return &g_array_index (body->children, LwChild, low);
}

GArray *
lw_instance_locate_cell (const LwTemplate *top, guint32 cell)
{
  GArray *path = lw_path_new ();

  for (const LwTemplate *body = top; body->children->len > 0;) {
    const LwChild *child = find_owner (body, cell);
    if (child->part != LW_NO_ID)
      g_array_append_val (path, child->part);
    cell -= child->cell_offset;
    body = child->body;
  }
  return path;
}
