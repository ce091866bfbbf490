/* The text of one chip's module. */
#include "lw-verilog-private.h"

#include <string.h>

#define MAX_LINE 110

/* What an import needs to make the same chip again. Of ports with one label, the first gets it. */
static void
append_attributes (const LwVerilogModule *self, const LwVerilogWire *port, GHashTable *seen, GString *out)
{
  const char *label = g_hash_table_lookup (self->labels, port->name);
  const LwPrimitive *clock = port->primitive;

  if (g_hash_table_add (seen, (gpointer)(label ? label : port->name)) && label) {
    g_string_append_uri_escaped (g_string_append (out, "(* lw_name = \""), label, " []/", FALSE);
    g_string_append (out, "\" *) ");
  }
  if (clock && clock->kind == LW_PRIMITIVE_CLOCK)
    g_string_append_printf (out, "(* lw_clock = \"%u %u %u\" *) ", clock->high_ticks, clock->low_ticks,
                            clock->delay);
}

static void
write_header (const LwVerilogExport *export, const LwVerilogModule *self, GString *out)
{
  static const char *const directions[] = {
    [LW_DIRECTION_IN] = "input", [LW_DIRECTION_OUT] = "output", [LW_DIRECTION_BOTH] = "inout"
  };
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  const LwVerilogWire *previous = NULL;

  g_string_append (out, "\n// Chip ");
  lw_verilog_append_quoted (out, self->chip->name);
  g_string_append_printf (out, "\nmodule %s (", self->name);
  for (guint i = 0; i < self->wires->len; i++) {
    const LwVerilogWire *wire = lw_verilog_wire (self, i);
    if (!wire->port)
      continue;

    lw_verilog_end_line (g_string_append (out, previous ? "," : ""), self, previous ? previous->name : "");
    if (wire->primitive && wire->primitive->kind == LW_PRIMITIVE_CLOCK) {
      g_string_append_printf (out, "  // In ticks: high for %u, low for %u\n", wire->primitive->high_ticks,
                              wire->primitive->low_ticks);
    } else if (wire->part && wire->part->type && (!previous || previous->part != wire->part)) {
      lw_verilog_append_caption (out, wire->part);
      g_string_append_c (out, '\n');
    }
    g_string_append (out, "  ");
    if (self->is_top)
      append_attributes (self, wire, seen, out);
    g_string_append_printf (out, "%s ", directions[wire->port]);
    lw_verilog_append_declaration (export, wire, out);
    previous = wire;
  }
  lw_verilog_end_line (out, self, previous ? previous->name : "");
  g_string_append (out, ");\n");
}

static void
write_instance (LwVerilogModule *self, const LwVerilogItem *item, GString *out)
{
  const LwVerilogModule *child = item->child;
  const LwShape *shape = child->chip->shape;
  g_autoptr (GString) ports = g_string_new (NULL);

  for (guint i = 0; i < child->wires->len; i++) {
    const LwVerilogWire *port = lw_verilog_wire (child, i);
    if (!port->port)
      continue;

    g_string_append_printf (ports, "%s.%s(", ports->len > 0 ? ",\n    " : "", port->name);
    if (i >= shape->n_pins || port->port == LW_DIRECTION_OUT) {
      guint32 wire = i < shape->n_pins ? item->wires[i] : lw_verilog_get_clock (self, port->primitive);
      g_string_append (ports, lw_verilog_wire (self, wire)->unused ? "" : lw_verilog_wire (self, wire)->name);
    } else
      lw_verilog_append_nets (ports, self, "", item->nets + shape->pins[i].first_bit, port->width);
    g_string_append_c (ports, ')');
  }

  g_string_append_printf (out, "  %s %s (", child->name, item->name);
  if (strlen (child->name) + strlen (item->name) + ports->len > MAX_LINE) {
    lw_verilog_end_line (out, self, item->name);
    g_string_append_printf (out, "    %s\n  );\n", ports->str);
  } else {
    g_string_replace (ports, "\n   ", "", 0);
    g_string_append_printf (out, "%s);", ports->str);
    lw_verilog_end_line (out, self, item->name);
  }
}

static bool
has_several_lines (const GString *text)
{
  return strchr (text->str, '\n') != strrchr (text->str, '\n');
}

/* A part of one line explains itself; any other gets a heading. */
static void
write_builtin (LwVerilogExport *export, LwVerilogModule *self, const LwVerilogItem *item,
               GString *declarations, GString *out)
{
  for (guint i = 0; i < item->builder->primitives->len; i++)
    for (const LwVerilogWire *wire = item->wires[i] != LW_NONE ? lw_verilog_wire (self, item->wires[i])
                                                               : NULL;
         wire; wire = wire->next_result)
      if (!wire->port && !wire->unused && !wire->inlined)
        (lw_verilog_computes (wire) ? lw_verilog_write_assignment : lw_verilog_write_storage) (
            &(LwVerilogStatement){ export, self, wire, declarations, out });

  g_autoptr (GString) caption = g_string_new (NULL);
  lw_verilog_append_caption (caption, item->part);
  if (has_several_lines (out))
    g_string_prepend (out, g_string_append_c (caption, '\n')->str);
  else if (item->builder->primitives->len == 0 && !self->is_top)
    g_string_append_printf (out, "%s, which has no logic to export\n", caption->str);
}

/* Sets whatever has several lines apart from its neighbours. */
static void
add_paragraph (GString *body, GString *text, bool *was_long)
{
  if (text->len == 0)
    return;
  if (body->len > 0 && (*was_long || has_several_lines (text)))
    g_string_append_c (body, '\n');
  *was_long = has_several_lines (text);
  g_string_append (body, text->str);
  g_string_truncate (text, 0);
}

void
lw_verilog_write_module (LwVerilogExport *export, LwVerilogModule *self, const char *ending, GString *out)
{
  g_autoptr (GString) declarations = g_string_new (NULL);
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  bool was_long = false;

  lw_verilog_write_declarations (export, self, declarations);
  for (guint i = 0; i < self->items->len; i++) {
    if (lw_verilog_item (self, i)->child)
      write_instance (self, lw_verilog_item (self, i), text);
    else
      write_builtin (export, self, lw_verilog_item (self, i), declarations, text);
    add_paragraph (body, text, &was_long);
  }
  lw_verilog_write_joins (export, self, declarations, text);
  add_paragraph (body, text, &was_long);

  write_header (export, self, out);
  g_string_append_printf (out, "%s%s%s%sendmodule\n", declarations->str, declarations->len > 0 ? "\n" : "",
                          body->str, ending);
}
