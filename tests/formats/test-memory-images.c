#include "lw-test.h"
#include "memory/lw-memory-link.h"

#include <string.h>

/* A file for a memory of 256 words. @expected is the saved form of its words or, after "!", a piece of the
 * refusal. @choices is as in a link. */
typedef struct {
  const char *name_and_choices;
  guint width;
  const char *contents;
  gsize size;
  const char *expected;
} Case;

#define CASE(name, width, contents, expected)                                                                \
  {                                                                                                          \
    (name), (width), (contents), sizeof (contents) - 1, (expected)                                           \
  }
#define assert_cases(cases) assert_each ((cases), G_N_ELEMENTS (cases))

static void
assert_each (const Case *cases, gsize n_cases)
{
  for (const Case *c = cases; c < cases + n_cases; c++) {
    g_autoptr (LwMemoryLink) link = lw_memory_link_parse (c->name_and_choices);
    g_autoptr (GBytes) bytes = g_bytes_new (c->contents, c->size);
    g_autoptr (GError) error = NULL;
    g_autoptr (LwMemoryImage) image =
        lw_memory_image_read (bytes, link->name, (LwMemorySize){ 8, c->width }, link->choices, NULL, &error);
    g_autofree char *actual = image ? lw_memory_image_to_text (image) : g_strdup (error->message);
    g_autofree char *shown = g_strescape (c->contents, NULL);

    if (*c->expected == '!'
            ? image || !strstr (actual, c->expected + 1) || !g_str_has_prefix (actual, link->name)
            : !g_str_equal (actual, c->expected)) {
      g_test_message ("%s, “%s”: expected “%s”, got “%s”", c->name_and_choices, shown, c->expected, actual);
      g_test_fail ();
    }
  }
}

static void
test_raw (void)
{
  static const Case cases[] = {
    CASE ("a.rom", 16, "\x01\x02\x00\x00\xff", "201 0 ff"),
    CASE ("a.BIN", 8, "Hi!", "48 69 21"),
    CASE ("a.bin", 16, "\x35\x00", "35"),
    CASE ("a.bin", 16, "H\0i\0!\0", "48 69 21"),
    CASE ("a.bin", 16, "\xff\xfe\x01\x00", "feff 1"),
    CASE ("a.bin?byte-order=big", 16, "\x12\x34\x56\x78", "1234 5678"),
    CASE ("a.bin?byte-order=big", 20, "\x01\x02\x03", "10203"),
    CASE ("a.bin?first-address=2", 8, "\x01\x02", "0 0 1 2"),
    CASE ("a.bin?first-address=255", 8, "\x01\x02", "!past the memory’s last address, 0xFF"),
    CASE ("a.bin", 12, "\x01\xf2", "!does not fit in 12 bits"),
    CASE ("a.bin", 8, "", "!no words"),
    CASE ("a.txt?format=raw", 8, "12", "31 32"),
    CASE ("a.out", 8, "\177ELF\1\1", "!ELF"),
    CASE ("a.xlsx", 8, "PK\3\4\0\0", "!workbook"),
  };

  assert_cases (cases);
}

static void
test_text_is_never_taken_for_bytes (void)
{
  static const Case cases[] = {
    CASE ("a.bin", 16, "0000000000000101\n", "!numbers written as text"),
    CASE ("a.bin", 16, "# My program\n12ab\n", "!numbers written as text"),
    CASE ("a.bin?format=binary", 16, "0000000000000101\n", "5"),
    CASE ("a.bin", 8, ":01000000FF00\n:00000001FF\n", "ff"),
    CASE ("a.dat", 16, "0005\n# caf\xe9\n", "!line 2: It is not UTF-8"),
    CASE ("a.dat", 16, "5 # \xef\xf0\xee\xe3\xf0\xe0\xec\xec\xe0", "!not UTF-8"),
    CASE ("a.bin", 16, "# caf\xe9\n0005\n", "!not UTF-8"),
    CASE ("a.dat", 16,
          "\xff\xfe"
          "5\0\r\0\n\0",
          "!UTF-16"),
    CASE ("a.bin", 16,
          "\xfe\xff\0"
          "5",
          "!UTF-16"),
    CASE ("a", 16, "1\0f\0\n\0", "!UTF-16"),
    CASE ("a.txt?format=hex", 16,
          "\xff\xfe\0\0"
          "5\0\0\0",
          "!UTF-32"),
    CASE ("a.dat", 16, "5\r\n6\r\n\x1a", "5 6"),
    CASE ("a.txt", 16,
          "5\n\0"
          "6\n",
          "!not UTF-8"),
  };

  assert_cases (cases);
}

static void
test_one_base (void)
{
  static const Case cases[] = {
    CASE ("a.txt", 8,
          "\xef\xbb\xbf"
          "0x1F, 0b # two\r\n10 // more\n@6 2*a\n9: 1",
          "1f b 10 0 0 0 a a 0 1"),
    CASE ("a", 64, "ffffffffffffffff", "ffffffffffffffff"),
    CASE ("a.txt", 16, "0b1 0b10 0b11 0b100", "1 2 3 4"),
    CASE ("a.txt", 16, "101b 11b 10000b", "5 3 10"),
    CASE ("a.txt", 16, "0x10 0b10 7", "10 2 7"),
    CASE ("a.txt", 16, "0b10 12ab", "b10 12ab"),
    CASE ("a.txt", 16, "0b10 0b11", "!“0b10” may be a hex word or a binary one"),
    CASE ("a.txt", 16, "0b10 10", "!may be a hex word or a binary one"),
    CASE ("a.txt", 16, "0b101 1f", "!one base"),
    CASE ("a.txt", 16, "0b101 11", "!one base"),
    CASE ("a.txt?format=hex", 16, "0b10 0b11", "b10 b11"),
    CASE ("a.txt?format=binary", 16, "0b10 0b11", "2 3"),
    CASE ("a.txt", 8, "00000101\n1111_0000\n", "5 f0"),
    CASE ("a.txt", 16, "000000000000101\n", "!not every word has 16 digits"),
    CASE ("a.hex", 16, "0000000000000001\n000000000000101\n", "!not every word has 16 digits"),
    CASE ("a.hex", 16, "0000000000000101\n0000000000000102\n", "!line 1"),
    CASE ("a.hex", 16, "1f 0000000000000101", "!looks binary"),
    CASE ("a.hex", 16, "1f 00000101", "!looks binary"),
    CASE ("a.txt?format=binary", 16, "000000000000101\n1\n", "5 1"),
    CASE ("a.csv", 16, "101\n10\n1\n", "!may be binary, decimal or hex"),
    CASE ("a.hex", 8, "10 11 01", "10 11 1"),
    CASE ("a.txt", 16, "0000 0000 0000 0101\n", "!in groups"),
    CASE ("a.hex", 16, "0000 0000 0000 0001\n", "!in groups"),
    CASE ("a.txt?format=binary", 16, "0000 0000 0000 0101\n101 0 0000 00000001", "5 a001"),
    CASE ("a.csv?format=binary", 4, "0,1,0,1\n1,1,1,1\n", "5 f"),
    CASE ("a.txt?format=binary", 8, "1 10 11 100", "1 2 3 4"),
    CASE ("a.txt?format=hex", 16, "0000 0000 0000 0101\n", "0 0 0 101"),
    CASE ("a.txt", 8, "10 20 30", "!“10” may be hex or decimal"),
    CASE ("a.txt", 8, "0x10 20", "!“20” may be hex or decimal"),
    CASE ("a.hex", 8, "10 20 30", "10 20 30"),
    CASE ("a.txt", 8, "05 20 30", "5 20 30"),
    CASE ("a.txt", 16, "005 020", "!hex or decimal"),
    CASE ("a.txt?format=decimal", 8, "10 255 0x10 -128", "a ff 10 80"),
    CASE ("a.txt", 8, "-1 12", "ff c"),
    CASE ("a.txt", 8, "// format: decimal\n10", "a"),
    CASE ("a.txt?format=decimal", 8, "1f", "!not a decimal word"),
    CASE ("a.txt?format=decimal", 8, "-129", "!not a decimal word of up to 8 bits"),
    CASE ("a.hex", 8, "1f0 2", "!“1f0” is not a hex word of up to 8 bits"),
    CASE ("a.txt", 16, "$1f 0FFh &h10 %101 8'd12 16'hAB_CD 0o17 0x10UL", "1f ff 10 5 c abcd f 10"),
    CASE ("a.txt", 16, "12 34 56 78 9a bc de f0", "!a piece of one"),
    CASE ("a.txt?format=hex-bytes", 16, "12 34 56 78 @8 9abc", "3412 7856 0 0 bc9a"),
    CASE ("a.txt?format=hex-bytes&byte-order=big", 16, "12345678", "1234 5678"),
  };

  assert_cases (cases);
}

static void
test_separators_and_comments (void)
{
  static const Case cases[] = {
    CASE ("a.csv", 16, "5;6;7\n", "5 6 7"),
    CASE ("a.txt", 16, "5;6;7\n", "5 6 7"),
    CASE ("a.txt", 8, "aa;bb\n", "aa bb"),
    CASE ("a.txt", 16, "5 ; 6 ; 7", "5 6 7"),
    CASE ("a.txt", 16, "; program\n5 ; load 2\n6 ; 7\n;8\n", "5 6"),
    CASE ("a.txt", 8, "05 ; add\n06 ; dec a", "5 6"),
    CASE ("a.txt", 16, "5 ; 6", "!may separate words or start a comment"),
    CASE ("a.txt", 16, "5;6\n7 ; load", "!starts a comment on line 2"),
    CASE ("a.txt", 16, "5;6O;7", "!“6O”"),
    CASE ("a.txt", 16,
          "5\t6\r7 # x\r8\xc2\xa0"
          "a",
          "5 6 7 8 a"),
    CASE ("a.mem", 16, "/* one\n 2 */ 5 -- 3\n@2 10 // 4", "5 0 10"),
    CASE ("a.mem", 16, "5 /* 6", "!no end"),
    CASE ("a.mem", 8, "xx\n05", "!“xx”"),
    CASE ("a.txt", 8, "# nothing\n\n", "!no words"),
    CASE ("a.txt", 8, "5,,7", "!empty cell"),
    CASE ("a.txt", 8, "5,\n\n6,\n", "5 6"),
    CASE ("a.h", 8, "/* made */\nconst uint8_t rom[3] = {\n  10, 0x10, // x\n  0b11,\n};\n", "a 10 3"),
    CASE ("a.py", 8, "rom = [10, 20]", "a 14"),
    CASE ("a.json", 8, "[\"0x10\", \"0x20\"]", "10 20"),
    CASE ("a.h", 8, "int rom[] = { 010 };", "!octal"),
    CASE ("a.h", 16, "unsigned char rom[] = { 0x12, 0x34 };\nunsigned int rom_len = 2;", "!a piece of one"),
    CASE ("a.h", 8, "int a[] = { 1 };\nint b[] = { 2 };", "!one pair of brackets"),
  };

  assert_cases (cases);
}

static void
test_spreadsheets (void)
{
  static const Case cases[] = {
    CASE ("a.csv", 16, "\"5\",\"1f\"\r\n,\r\n=\"0010\",'0011\r\n", "5 1f 10 11"),
    CASE ("a.csv", 16, "sep=;\n5;6\n", "5 6"),
    CASE ("a.csv", 16, "My program,,\n,,\nvalue,,\n5,,\n6,,\n", "5 6"),
    CASE ("a.csv", 16, "Lab 3 program\n\n5\n", "5"),
    CASE ("a.csv", 16, "Value (dec)\n10\n", "a"),
    CASE ("a.csv", 16, "dec\n10\n", "!may be a header"),
    CASE ("a.csv", 16, "A,B\n5,6\n", "!may be a header"),
    CASE ("a.csv", 16, "Address,Value,Comment\n0,5,load 1\n1,6,\"add a, #2\"\n4,7,\n", "5 6 0 0 7"),
    CASE ("a.csv", 16, "comment;hex;addr\nload;10;0\nstop;20;1\n", "10 20"),
    CASE ("a.txt", 16, "Address\tData\n9\t1\n10\t2\n", "9*0 1 2"),
    CASE ("a.txt", 16, "addr data\n9 1\nA 2\n", "9*0 1 2"),
    CASE ("a.csv", 16, "address,value\n0,1\n10,2\n", "!address “10” is in doubt"),
    CASE ("a.csv", 32, "address,value\n0,1\n4,2\n8,3\n", "!count bytes"),
    CASE ("a.csv", 16, "address,value\n0,1\n0,2\n", "!overlaps"),
    CASE ("a.csv", 16, "address,value\n0,1,5\n", "!more cells"),
    CASE ("a.csv", 16, "opcode,operand\n1,2\n", "!which column"),
    CASE ("a.csv", 16, "0,5\n1,6\n2,7\n", "!may hold addresses"),
    CASE ("a.csv?format=decimal", 16, "0,5\n4,6\n12,7\n", "!may hold addresses"),
    CASE ("a.csv", 16, "@0\n0,5\n1,6\n", "0 5 1 6"),
    CASE ("a.csv", 16, ",5,6\n,7,8\n", "5 6 7 8"),
    CASE ("a.csv", 16, "5,,7\n1,2,3\n", "!line 1: An empty cell"),
    CASE ("a.csv", 16, "5,6,\n1,2,3\n", "!line 1: An empty cell"),
    CASE ("a.csv", 16, "5,,7\n", "!An empty cell"),
    CASE ("a.csv", 16, "5,6,7\n1,,\n", "5 6 7 1"),
    CASE ("a.csv", 16, "1f\n1.00E+03\n", "!spreadsheet"),
    CASE ("a.csv", 16, "1E3\n20\n", "!power of ten"),
    CASE ("a.csv", 16, "5\n#VALUE!\n6\n", "!#VALUE!"),
    CASE ("a.csv", 16, "NaN\n6\n", "!“NaN”"),
    CASE ("a.csv", 16, "5\n\"\"\n6\n", "!line 2: An empty cell"),
    CASE ("a.csv", 16, "\"decimal\"\n10.0\n20.00\n", "a 14"),
    CASE ("a.csv?format=decimal", 16, "1.000\n", "!“1.000”"),
    CASE ("a.csv", 16, "reset,5,6\n\n7\n", "!“reset”"),
    CASE ("a.csv", 16, "#N/A\n6\n", "!#N/A"),
    CASE ("a.csv", 16, "5,0;6,0\n", "!“5,0”"),
    CASE ("a.csv?format=decimal", 16, "\"1,234\"\n", "!“1,234”"),
    CASE ("a.txt?format=decimal", 16, "5\n1,234\n6\n", "!one number or several"),
  };

  assert_cases (cases);
}

static void
test_addresses (void)
{
  static const Case cases[] = {
    CASE ("a.hex", 8, "0: 1 2\n10:3", "1 2 14*0 3"),
    CASE ("a.hex", 8, "8: 1\n9: 2\n10: 3", "!in doubt"),
    CASE ("a.hex", 32, "0: 1\n4: 2\n8: 3", "!count bytes"),
    CASE ("a.hex", 8, "4*ff @1 2", "ff 2 ff ff"),
    CASE ("a.hex?first-address=0x8000", 8, "@8001 2", "0 2"),
    CASE ("a.hex?first-address=0x8000", 8, "@7fff 2", "!before the first address"),
    CASE ("a.hex?first-address=2", 8, "7", "0 0 7"),
    CASE ("a.hex", 8, "org 10\n\n5", "!“org”"),
    CASE ("a.hex", 8, "start: 1f\n\n5", "!“start”"),
    CASE ("a.hex", 8, "start: ff\n5", "!“start”"),
    CASE ("a.hex", 8, "O5\n6", "!“O5”"),
    CASE ("a.hex", 8, "00 01 02 03\n04 05 06 07\n08 09 0a 0b", "0 1 2 3 4 5 6 7 8 9 a b"),
    CASE ("a.hex", 16, "0000000 3412 7856\n0000004\n", "!may hold addresses"),
    CASE ("a.hex", 8, "0000 1f 2e\n0002 3d 4c\n", "!may hold addresses"),
    CASE ("a.hex", 16, "00000000: 3132 6162                                12ab\n", "!dump"),
    CASE ("a.hex", 16, "00000000  31 32 23 62                                       |12#b|\n00000004\n",
          "!dump"),
    CASE ("a.hex", 16, "00000000: 3132 2362                                12#b\n", "!dump"),
    CASE ("a", 8, "@ffffffffffffffff 1", "!past the memory’s last"),
    CASE ("a", 8, "1\n\nxyz", "!a, line 3: “xyz”"),
  };

  assert_cases (cases);
}

static void
test_intel (void)
{
  static const Case cases[] = {
    CASE ("a.hex", 8, ":020002000102F9\r\n:01000000FF00\n:00000001FF\n", "ff 0 1 2"),
    CASE ("a.hex", 16, "; made\n:020000020001FB\n:020000000102FB\n:00000001FF", "8*0 201"),
    CASE ("a.hex", 16, ":020000000102FB\n:020001000304F6\n:00000001FF", "!line 2: Its records overlap"),
    CASE ("a.hex?format=intel-words&byte-order=big", 16, ":020000000102FB\n:020001000304F6\n:00000001FF",
          "102 304"),
    CASE ("a.hex", 16, ":020000040800F2\n:020000000102FB\n:00000001FF", "!start past"),
    CASE ("a.hex?first-address=0x08000000", 16, ":020000040800F2\n:020000000102FB\n:00000001FF", "201"),
    CASE ("a", 8, ":01000000FF00\n:00000001FF\n:01000100FFFF\n", "!after the end record"),
    CASE ("a", 8, ":00000001FF\n", "!no words"),
    CASE ("a", 8, ":01000000FF00\n:01000000FF01", "!line 2: The record’s checksum is wrong"),
    CASE ("a", 8, ":05000000FF00", "!line 1: The record has the wrong length"),
    CASE ("a", 8, ":01000000FF00\n", "!stops before its end record"),
  };

  assert_cases (cases);
}

static void
test_logisim (void)
{
  static const Case cases[] = {
    CASE ("a", 8, "v2.0 raw\n1 5*ff # note\n2", "1 5*ff 2"),
    CASE ("a.bin", 8, "\r\nV2.0 RAW\r\n10", "10"),
    CASE ("a", 8, "v3.0 hex words addressed\n02: 0x1 2  ..\n00: 7\n", "7 0 1 2"),
    CASE ("a", 12, "v3.0 hex bytes plain\n12 3456", "123 456"),
    CASE ("a", 12, "v3.0 hex bytes plain little-endian\n12 34 56", "412 563"),
    CASE ("a", 16, "v3.0 hex bytes addressed big-endian\n2: 1234", "0 1234"),
    CASE ("a", 8, "v2.0 raw\n1ff", "!does not fit in 8 bits"),
    CASE ("a", 8, "v2.0 raw 1 2\n3", "!a line of just"),
    CASE ("a", 8, "v3.0 hex words addressed\n0: 01 02  03 04", "!two spaces"),
    CASE ("a", 8, "v2.0 raw\n1\n99999999999*1", "!line 3: It goes past the memory’s last address, 0xFF"),
    CASE ("a", 8, "v2.0 raw\nx*1", "!line 2: “x” is not a number of copies"),
    CASE ("a", 8, "v3.0 hex bytes plain\n123", "!line 2: “123” is not pairs of hex digits"),
    CASE ("a", 8, "v3.0 hex words addressed\n1 2", "!does not start with an address and a colon"),
  };

  assert_cases (cases);
}

/* Small words, which leave a base in doubt, are as likely as large ones. */
static LwMemoryImage *
make_image (GRand *random, LwMemorySize size)
{
  LwMemoryImage *image = lw_memory_image_new ();
  guint64 mask =
      (guint64[]){ 1, 0x11, 0x33, G_MAXUINT64 }[g_rand_int_range (random, 0, 4)] & lw_width_mask (size.width);

  for (guint32 address = 0; address<1U << size.address_width; address += size.address_width> 8
                                ? g_rand_int_range (random, 1, 200000)
                                : 1)
    lw_memory_image_append (image, address, 1,
                            ((guint64)g_rand_int (random) << 32 | g_rand_int (random)) & mask);
  return image;
}

/* Text says its own format, so it needs no choice when it is read again. */
static void
test_what_is_written_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 800; i++) {
    LwMemorySize size = { i < 16 ? 18 : g_rand_int_range (random, 1, 7), g_rand_int_range (random, 1, 65) };
    LwMemoryChoices choices = { 1 + i % LW_MEMORY_LOGISIM, g_rand_boolean (random) };
    const char *name = (const char *[]){ "a.hex", "a.txt", "a.csv", "a.bin", "a" }[i % 5];
    g_autoptr (LwMemoryImage) image = make_image (random, size);
    g_autoptr (GError) error = NULL;

    if (choices.format == LW_MEMORY_INTEL || choices.format == LW_MEMORY_INTEL_WORDS)
      choices.first_address = 0x8000fff1;

    g_autoptr (GBytes) file = lw_memory_image_write (image, name, size, choices, NULL);
    if (choices.format != LW_MEMORY_RAW && choices.format != LW_MEMORY_INTEL_WORDS)
      choices.format = LW_MEMORY_AUTOMATIC;

    g_autoptr (LwMemoryImage) again = lw_memory_image_read (file, name, size, choices, NULL, &error);
    g_assert_no_error (error);
    g_assert_true (lw_memory_image_equal (image, again));
  }
}

static void
test_link (void)
{
  LwMemoryLink link = { (char *)"a #1?:é.bin", (char *)"17", { LW_MEMORY_RAW, true, 0x100 } };
  g_autofree char *text = lw_memory_link_format (&link);
  g_autoptr (LwMemoryLink) again = lw_memory_link_parse (text);
  g_autoptr (LwMemoryLink) old = lw_memory_link_parse ("file:///home/user/lab%201/v1:30%20a.hex");

  g_assert_cmpstr (again->name, ==, link.name);
  g_assert_cmpstr (again->id, ==, "17");
  g_assert_true (again->choices.format == LW_MEMORY_RAW && again->choices.big_endian);
  g_assert_cmpuint (again->choices.first_address, ==, 0x100);
  g_assert_cmpstr (old->name, ==, "v1:30 a.hex");
  g_assert_null (old->id);
}

/* Against a plain array, with few values so that runs join and split across the chunks. */
static void
test_patches (void)
{
  enum { N_WORDS = 6000 };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (LwMemoryImage) image = NULL;
  g_autofree LwValue *words = g_new0 (LwValue, N_WORDS);

  for (guint i = 0; i < 1000; i++) {
    guint32 start = i == 0 ? 0 : g_rand_int_range (random, 0, N_WORDS - 100);
    guint32 count = i == 0 ? N_WORDS : g_rand_int_range (random, 0, 100);
    g_autoptr (LwMemoryImage) earlier = g_steal_pointer (&image);
    g_autoptr (LwMemoryImage) expected = lw_memory_image_new ();

    for (guint32 j = start; j < start + count; j++)
      words[j] = lw_value_from_bits (g_rand_int_range (random, 0, 3));
    for (guint32 j = 0; j < N_WORDS; j++)
      lw_memory_image_append (expected, j, 1, words[j].bits);

    g_autoptr (LwMemoryImage) patched = lw_memory_image_patch (earlier, start, words + start, count);
    image = lw_memory_image_share (i % 2 ? patched : expected, earlier);
    g_assert_true (lw_memory_image_equal (patched, expected) && lw_memory_image_equal (expected, image));
    for (guint32 j = start; j < start + 100; j++)
      g_assert_cmpuint (lw_memory_image_get_word (image, j), ==, words[j].bits);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memory-images/raw", test_raw);
  g_test_add_func ("/memory-images/text-is-never-taken-for-bytes", test_text_is_never_taken_for_bytes);
  g_test_add_func ("/memory-images/one-base", test_one_base);
  g_test_add_func ("/memory-images/separators-and-comments", test_separators_and_comments);
  g_test_add_func ("/memory-images/spreadsheets", test_spreadsheets);
  g_test_add_func ("/memory-images/addresses", test_addresses);
  g_test_add_func ("/memory-images/intel", test_intel);
  g_test_add_func ("/memory-images/logisim", test_logisim);
  g_test_add_func ("/memory-images/what-is-written-reads-back", test_what_is_written_reads_back);
  g_test_add_func ("/memory-images/link", test_link);
  g_test_add_func ("/memory-images/patches", test_patches);
  return g_test_run ();
}
