#include "lw-fuzz.h"
#include "memory/lw-memory-file.h"

/* The size of the input picks the file's name, its format and the memory's widths. */
bool
lw_fuzz (GBytes *input, GError **error)
{
  static const char *const names[] = { "image.txt", "image.hex", "image.bin", "image.csv",
                                       "image.dat", "image.mem", "image" };
  static const guint widths[] = { 1, 8, 12, 32, 64 };
  gsize size = g_bytes_get_size (input);
  LwMemorySize memory = { size % 2 ? 4 : 16, widths[size % G_N_ELEMENTS (widths)] };
  LwMemoryChoices choices = { size % 3 ? LW_MEMORY_AUTOMATIC : size / 3 % (LW_MEMORY_LOGISIM + 1) };
  g_autoptr (LwMemoryImage) image =
      lw_memory_image_read (input, names[size % G_N_ELEMENTS (names)], memory, choices, NULL, error);

  if (!image)
    return false;

  g_autofree char *text = lw_memory_image_to_text (image);
  g_autoptr (LwMemoryImage) again = lw_memory_image_from_text (text);
  g_assert_true (again && lw_memory_image_equal (image, again));
  return true;
}
