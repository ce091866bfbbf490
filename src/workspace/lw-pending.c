#include "lw-pending.h"

void
lw_pending_set (LwPending *self, LwSimulator *simulator, guint id)
{
  if (self->simulator)
    lw_simulator_forget (self->simulator, self->id);
  g_set_weak_pointer (&self->simulator, simulator);
  self->id = id;
}

void
lw_pending_clear (LwPending *self)
{
  lw_pending_set (self, NULL, 0);
}
