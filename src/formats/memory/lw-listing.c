#include "lw-listing.h"

#include "lw-hierarchy.h"
#include "lw-program-files.h"
#include "lw-sorting.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_QUOTED_BYTES 200

/* The counts of a span, or that of a label. */
typedef struct {
  guint64 first, end;
  gconstpointer item;
} Range;

typedef struct {
  const char *text;
  const LwAsmSpan *span;
} Line;

guint64
lw_listing_get_count (const LwListing *self, const LwAsmSpan *span)
{
  return self->source->counter_path ? span->address : span->offset / self->size.width;
}

static void
index_lines (LwListing *self)
{
  for (guint i = 0; i < self->assembly->texts->len; i++) {
    GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));

    for (Line line = { self->assembly->texts->pdata[i] }; line.text;) {
      g_array_append_val (lines, line);
      line.text = strchr (line.text, '\n');
      line.text = line.text ? line.text + 1 : NULL;
    }
    g_ptr_array_add (self->lines, lines);
  }
}

static Line *
get_line (const LwListing *self, LwAsmPlace place)
{
  return &g_array_index ((GArray *)self->lines->pdata[place.file], Line, place.line - 1);
}

static void
index_counts (LwListing *self)
{
  bool has_counter = self->source->counter_path != NULL;

  for (guint i = 0; i < self->assembly->spans->len; i++) {
    const LwAsmSpan *span = &g_array_index (self->assembly->spans, LwAsmSpan, i);
    Line *line = get_line (self, span->place);
    Range range = { lw_listing_get_count (self, span),
                    has_counter ? span->address + (span->size + span->unit - 1) / span->unit
                                : (span->offset + span->size + self->size.width - 1) / self->size.width,
                    span };

    if (!line->span || line->span->size == 0)
      line->span = span;
    if (span->size > 0)
      g_array_append_val (self->ranges, range);
  }
  for (guint i = 0; i < self->assembly->labels->len; i++) {
    const LwAsmLabel *label = &g_array_index (self->assembly->labels, LwAsmLabel, i);
    Range range = { has_counter ? label->address : (guint64)label->offset / self->size.width, 0, label };

    if (label->offset >= 0)
      g_array_append_val (self->labels, range);
  }
  g_array_sort (self->ranges, lw_compare_uint64);
  g_array_sort (self->labels, lw_compare_uint64);
  for (guint i = 0; i < self->ranges->len; i++) {
    const Range *range = &g_array_index (self->ranges, Range, i);

    if (((LwAsmSpan *)range->item)->is_instruction &&
        (self->starts->len == 0 ||
         g_array_index (self->starts, guint64, self->starts->len - 1) != range->first))
      g_array_append_val (self->starts, range->first);
  }
}

LwListing *
lw_listing_new_full (const LwPart *part, LwMemorySize size, const GPtrArray *library)
{
  LwListing *self = g_atomic_rc_box_new0 (LwListing);
  LwMemoryChoices choices = { .has_byte_order = part->program->little_endian };
  int param = part->params ? lw_params_find_kind (part->params, LW_PARAM_MEMORY) : -1;
  g_autoptr (GError) error = NULL;

  self->size = size;
  self->assembly = lw_program_source_assemble (part->program, library, &self->source);
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  self->labels = g_array_new (FALSE, FALSE, sizeof (Range));
  self->lines = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);
  if (self->assembly->problems->len > 0)
    return self;

  self->image = lw_memory_image_from_assembly (self->assembly, size, choices, &error);
  self->misfit = error ? g_strdup (error->message) : NULL;
  self->is_loaded = self->image && param >= 0 &&
                    lw_memory_image_equal (self->image, lw_params_get_memory (part->params, param));
  index_lines (self);
  index_counts (self);
  return self;
}

LwListing *
lw_listing_new (const LwPart *part)
{
  LwMemorySize size = { LW_MAX_ADDRESS_WIDTH, LW_MAX_WIDTH };

  if (part->type)
    lw_memory_measure (part, &size);
  return lw_listing_new_full (part, size, NULL);
}

LwListing *
lw_listing_ref (const LwListing *self)
{
  return g_atomic_rc_box_acquire ((LwListing *)self);
}

static void
clear (gpointer data)
{
  LwListing *self = data;

  lw_program_source_unref (self->source);
  lw_assembly_free (self->assembly);
  g_clear_pointer (&self->image, lw_memory_image_unref);
  g_free (self->misfit);
  g_array_unref (self->starts);
  g_array_unref (self->ranges);
  g_array_unref (self->labels);
  g_ptr_array_unref (self->lines);
}

void
lw_listing_unref (LwListing *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
lw_listing_check (const LwListing *self, LwId chip, LwId part, GPtrArray *problems)
{
  if (self->image)
    return;

  g_autofree char *causes =
      self->misfit ? g_strdup (self->misfit) : lw_assembly_format_problems (self->assembly);
  causes[strcspn (causes, "\n")] = '\0';
  lw_problems_add (problems, LW_PROBLEM_PROGRAM, chip, part,
                   _ ("A program has an error, so its memory keeps the words that it had: %s"), causes);
}

void
lw_check_programs (const LwChip *chip, GPtrArray *problems)
{
  for (guint i = 0; i < chip->parts->len; i++) {
    const LwPart *part = lw_chip_get_part (chip, i);
    g_autoptr (LwListing) listing = part->program && part->type ? lw_listing_new (part) : NULL;

    if (listing)
      lw_listing_check (listing, chip->id, part->id, problems);
  }
}

static char *
describe_fault (const LwListing *listing)
{
  const LwAssembly *assembly = listing->assembly;

  if (assembly->problems->len == 0)
    return g_strdup (listing->misfit);

  const LwAsmProblem *first = &g_array_index (assembly->problems, LwAsmProblem, 0);
  return g_strdup_printf (_ ("%s, line %u: %s"), (char *)assembly->files->pdata[first->place.file],
                          first->place.line, first->message);
}

char *
lw_project_find_program_fault (const LwProject *project, const LwChip *chip, LwId *owner, LwId *memory)
{
  g_autoptr (GPtrArray) needed = lw_project_list_needed_chips (project, chip);

  for (guint i = 0; i < needed->len; i++) {
    const LwChip *sheet = needed->pdata[i];

    for (guint j = 0; j < sheet->parts->len; j++) {
      const LwPart *part = lw_chip_get_part (sheet, j);
      g_autoptr (LwListing) listing = part->program && part->type ? lw_listing_new (part) : NULL;

      if (listing && !listing->image) {
        *owner = sheet->id;
        *memory = part->id;
        return describe_fault (listing);
      }
    }
  }
  return NULL;
}

/* The last to start at or before @count, or NULL. Of several that start together, it is the first. */
static const Range *
find_range (const GArray *ranges, guint64 count)
{
  const Range *all = (Range *)ranges->data;
  guint n_before = 0;

  for (guint step = 1U << g_bit_storage (ranges->len); step > 0; step /= 2)
    if (n_before + step <= ranges->len && all[n_before + step - 1].first <= count)
      n_before += step;
  while (n_before > 1 && all[n_before - 2].first == all[n_before - 1].first && all[n_before - 2].end > count)
    n_before--;
  return n_before > 0 ? &all[n_before - 1] : NULL;
}

const LwAsmSpan *
lw_listing_find (const LwListing *self, LwValue count)
{
  const Range *range = self->is_loaded && !count.undefined ? find_range (self->ranges, count.bits) : NULL;

  return range && count.bits < range->end ? range->item : NULL;
}

const LwAsmSpan *
lw_listing_find_line (const LwListing *self, const char *file, guint line)
{
  guint index;

  return g_ptr_array_find_with_equal_func (self->assembly->files, file, g_str_equal, &index) &&
                 index < self->lines->len && line - 1 < ((GArray *)self->lines->pdata[index])->len
             ? get_line (self, (LwAsmPlace){ index, line })->span
             : NULL;
}

const char *
lw_listing_get_file (const LwListing *self, const LwAsmSpan *span)
{
  return self->assembly->files->pdata[span->place.file];
}

char *
lw_listing_dup_text (const LwListing *self, const LwAsmSpan *span)
{
  g_autoptr (GString) text = g_string_new (NULL);
  bool is_quoted = false;

  for (const char *c = get_line (self, span->place)->text;
       *c && *c != '\n' && (is_quoted || *c != ';') && text->len < MAX_QUOTED_BYTES; c++) {
    is_quoted ^= *c == '"' && (text->len == 0 || c[-1] != '\\');
    if (is_quoted || !g_ascii_isspace (*c))
      g_string_append_c (text, *c);
    else if (!g_ascii_isspace (c[1]))
      g_string_append_c (text, ' ');
  }
  return g_strstrip (g_utf8_make_valid (text->str, -1));
}

char *
lw_listing_describe (const LwListing *self, LwValue count)
{
  const LwAsmSpan *span = lw_listing_find (self, count);

  if (!span)
    return NULL;
  return span->place.file == 0
             ? g_strdup_printf (_ ("line %u"), span->place.line)
             : g_strdup_printf (_ ("line %u of %s"), span->place.line, lw_listing_get_file (self, span));
}

char *
lw_listing_quote (const LwListing *self, LwValue count)
{
  const LwAsmSpan *span = lw_listing_find (self, count);
  const Range *before = span ? find_range (self->labels, count.bits) : NULL;
  const LwAsmLabel *label = before ? before->item : NULL;

  if (span && span->is_instruction && lw_listing_get_count (self, span) == count.bits) {
    g_autofree char *text = lw_listing_dup_text (self, span);

    return label && before->first == count.bits && get_line (self, label->place)->span != span
               ? g_strdup_printf ("%s: %s", label->name, text)
               : g_steal_pointer (&text);
  }
  if (!label)
    return lw_listing_describe (self, count);
  return before->first == count.bits
             ? g_strdup (label->name)
             : g_strdup_printf ("%s+%" G_GUINT64_FORMAT, label->name, count.bits - before->first);
}
