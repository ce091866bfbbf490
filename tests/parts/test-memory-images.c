#include "lw-test.h"
#include "memory/lw-memory-read.h"

#include <string.h>

/* Into 256 words. Gives their saved form, or else the error. */
static char *
read_image (const char *name, guint width, const char *contents, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (contents, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwMemoryImage) image = lw_memory_image_read (bytes, name, 8, width, &error);

  return image ? lw_memory_image_to_text (image) : g_strdup (error->message);
}

#define assert_read(name, width, contents, expected)                                                         \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *actual = read_image ((name), (width), (contents), sizeof (contents) - 1);               \
    g_assert_cmpstr (actual, ==, (expected));                                                                \
  }                                                                                                          \
  G_STMT_END

static void
test_raw (void)
{
  assert_read ("a.BIN", 8, "12", "31 32");
  assert_read ("a.rom", 16, "\x01\x02\x00\x00\xff", "201 0 ff");
  assert_read ("a.bin", 8, "", "");
}

static void
test_text (void)
{
  assert_read ("a.txt", 8,
               "\xef\xbb\xbf"
               "0x1F, 0b # two\r\n00000101 0b11 // more\n@6 2*a\n9: 1",
               "1f b 5 3 0 0 a a 0 1");
  assert_read ("a", 16, "0b10 10", "b10 10");
  assert_read ("a", 64, "ffffffffffffffff", "ffffffffffffffff");
}

static void
test_intel (void)
{
  assert_read ("a.hex", 8, ":020002000102F9\r\n:01000000FF00\n:00000001FF\n", "ff 0 1 2");
  assert_read ("a.hex", 16, ":020000020001FB\n:020000000102FB\n:00000001FF", "8*0 201");
}

static void
test_logisim (void)
{
  assert_read ("a", 8, "v2.0 raw\n1 5*1ff # note\n2", "1 5*ff 2");
  assert_read ("a", 8, "v3.0 hex words addressed\n02: 0x1 2  ..\n00: 7\n", "7 0 1 2");
  assert_read ("a", 12, "v3.0 hex bytes plain\n12 3456", "123 456");
  assert_read ("a", 12, "v3.0 hex bytes plain little-endian\n12 34 56", "412 563");
  assert_read ("a", 16, "v3.0 hex bytes addressed big-endian\n2: 1234", "0 1234");
}

static void
test_malformed (void)
{
  static const char too_long[257];
  g_autofree char *overflow = read_image ("a.bin", 8, too_long, sizeof too_long);

  g_assert_cmpstr (overflow, ==, "a.bin: It goes past the memory’s last address, 0xFF");
  assert_read ("a", 8, "1\n\nxyz", "a, line 3: “xyz” is not a hexadecimal number of up to 64 bits");
  assert_read ("a", 8, "100", "a, line 1: “100” does not fit in 8-bit words");
  assert_read ("a", 8, "@ffffffffffffffff 1", "a, line 1: It goes past the memory’s last address, 0xFF");
  assert_read ("a", 8, "v2.0 raw\n1\n99999999999*1",
               "a, line 3: It goes past the memory’s last address, 0xFF");
  assert_read ("a", 8, "v2.0 raw\nx*1", "a, line 2: “x” is not a number of copies");
  assert_read ("a", 8, "v3.0 hex bytes plain\n123", "a, line 2: “123” is not pairs of hex digits");
  assert_read ("a", 8, "v3.0 hex words addressed\n1 2",
               "a, line 2: The line does not start with an address and a colon");
  assert_read ("a", 8, ":01000000FF00\n:01000000FF01", "a, line 2: The record’s checksum is wrong");
  assert_read ("a", 8, ":05000000FF00", "a, line 1: The record has the wrong length");
  assert_read ("a", 8, ":01000000FF00\n", "a, line 1: The file stops before its end record");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memory-images/raw", test_raw);
  g_test_add_func ("/memory-images/text", test_text);
  g_test_add_func ("/memory-images/intel", test_intel);
  g_test_add_func ("/memory-images/logisim", test_logisim);
  g_test_add_func ("/memory-images/malformed", test_malformed);
  return g_test_run ();
}
