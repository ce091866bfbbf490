#include "lw-input.h"

void
lw_input_apply (const LwInput *self, LwEngine *engine)
{
  switch (self->kind) {
  case LW_INPUT_VALUE:
    lw_engine_set_input (engine, self->unit, self->value);
    break;
  case LW_INPUT_EVENT:
    for (guint32 i = 0; i < self->n_units; i++)
      lw_engine_send_event (engine, self->unit + i, &self->event);
    break;
  case LW_INPUT_KEY:
    lw_engine_send_key (engine, &self->event);
    break;
  case LW_INPUT_WORDS:
    lw_memory_write (&self->memory, engine, self->address, (LwValue *)self->words->data, self->words->len);
    break;
  }
  lw_engine_settle (engine);
}
