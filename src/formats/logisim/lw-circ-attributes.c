/* The attributes that the import knows. Forks and new versions add their own, which may move a port or change
 * what a component does, so any other is listed. */
#include "lw-circ-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_QUOTED 24

/* A rule is NAME, for any value; NAME=A|B; or NAME=LOW..HIGH. A # in a name stands for a number. */
#define FLAG "=true|false "
#define BITS "=1..64 "
#define FACING "facing=east|south|west|north "
#define WIDTH "width" BITS
#define EDGES "trigger=rising|falling "
#define TRIGGERS "trigger=rising|falling|high|low "
#define LAYOUT "appearance=classic|evolution|logisim_evolution "
#define SIDE "selloc=bl|tr "
#define OUTPUT FACING WIDTH "out=01|0Z|Z1 "
#define GATE OUTPUT "size=30|50|70 inputs=2..64 negate#" FLAG
#define PLEXER FACING SIDE "select=1..8 disabled=Z|0 enable" FLAG
#define SIGN "mode=unsigned|twosComplement "
#define MEMORY "addrWidth" BITS "dataWidth" BITS
#define LINES LAYOUT "line=single|dual|quad|octo misaligned" FLAG
#define LAMPS SIDE "matrixcols" BITS "matrixrows" BITS "persist dotshape "

/* These change only how any component looks, or is edited. */
static const char looks[] =
    "label labelfont labelloc labelcolor labelvisible locked color offcolor bg showInTab";

/* An instance may repeat those of its circuit. */
static const char instance[] =
    FACING "appearance circuit clabel clabelfont clabelup circuitnamedbox circuitnamedboxfixedsize "
           "circuitvhdlpath simulationFrequency downloadFrequency downloadBoard";

static const struct {
  const char *names; /* Between bars */
  const char *rules;
  const char *in_original, *in_evolution; /* May be NULL */
} kinds[] = {
  { "|Pin|", FACING WIDTH "output" FLAG "tristate" FLAG "pull=none|up|down radix appearance", NULL,
    "type=input|output behavior=simple|tristate|pullup|pulldown initial" },
  { "|Tunnel|Power|Ground|NoConnect|", FACING WIDTH },
  { "|Constant|", FACING WIDTH "value" },
  { "|Text|", "text font halign valign" },
  { "|Clock|",
    FACING "lowDuration=1..500000000 highDuration=1..500000000 phaseOffset=0..1000000000 appearance" },
  { "|Probe|", FACING "radix appearance" },
  { "|Pull Resistor|", FACING "pull=0|1|X" },
  { "|Splitter|", FACING "incoming" BITS "fanout" BITS "appear=left|right|center|legacy spacing=1..9 bit#" },
  { "|Bit Extender|", "in_width" BITS "out_width" BITS "type=zero|one|sign|input" },
  { "|AND Gate|OR Gate|NAND Gate|NOR Gate|Odd Parity|Even Parity|", GATE },
  { "|XOR Gate|XNOR Gate|", GATE "xor=1|odd" },
  { "|NOT Gate|", OUTPUT "size=20|30" },
  { "|Buffer|", OUTPUT },
  { "|Controlled Buffer|", FACING WIDTH "control=left|right" },
  { "|Controlled Inverter|", FACING WIDTH "control=left|right size=20|30" },
  { "|Multiplexer|", PLEXER WIDTH, NULL, "size=20|30|40" },
  { "|Demultiplexer|", PLEXER WIDTH "tristate" FLAG },
  { "|Decoder|", PLEXER "tristate" FLAG },
  { "|Priority Encoder|", FACING "select=1..8 select_enc=1..8 disabled=Z|0" },
  { "|BitSelector|", FACING WIDTH SIDE "group" BITS },
  { "|Adder|Subtractor|Negator|", WIDTH },
  { "|Multiplier|Divider|", WIDTH, NULL, SIGN },
  { "|Comparator|", WIDTH SIGN },
  { "|Shifter|", WIDTH "shift=ll|lr|ar|rl|rr" },
  { "|D Flip-Flop|S-R Flip-Flop|", TRIGGERS, NULL, LAYOUT },
  { "|T Flip-Flop|J-K Flip-Flop|", EDGES, NULL, LAYOUT },
  { "|Register|", WIDTH TRIGGERS, NULL, LAYOUT },
  { "|Counter|", WIDTH EDGES "max ongoal=wrap|stay|continue|load", NULL, LAYOUT },
  { "|Shift Register|", WIDTH EDGES "length" BITS "parallel" FLAG, NULL, LAYOUT },
  { "|ROM|", MEMORY "contents", NULL, LINES },
  { "|RAM|", MEMORY, "bus=combined|asynch|separate",
    LINES TRIGGERS "databus=bibus|bidir enables=byte|line byteenables=byteEnables|NobyteEnables "
                   "readbehav=raw|war type=volatile asyncread" FLAG "clearpin" FLAG },
  { "|Button|", FACING "press=active|passive" },
  { "|LED|", FACING "active" FLAG },
  { "|7-Segment Display|", "active" FLAG "decimalPoint" FLAG },
  { "|Hex Digit Display|", "decimalPoint" FLAG },
  { "|TTY|", EDGES "rows=1..60 cols=1..120" },
  { "|Keyboard|", EDGES "buflen=1..256" },
  { "|DipSwitch|", FACING "number" BITS },
  { "|DotMatrix|", LAMPS "inputtype=column|row|select" },
  { "|LedBar|", LAMPS "inputtype=column|row" },
};

static bool
allows (const char *values, gsize length, const char *value)
{
  g_autofree char *text = g_strndup (values, length);
  const char *dots = strstr (text, "..");

  if (dots)
    return g_ascii_string_to_unsigned (value, 10, g_ascii_strtoull (text, NULL, 10),
                                       g_ascii_strtoull (dots + 2, NULL, 10), NULL, NULL);

  g_auto (GStrv) choices = g_strsplit (text, "|", -1);
  return g_strv_contains ((const char *const *)choices, value);
}

static bool
knows (const char *rules, const char *name, const char *value)
{
  gsize stem = strcspn (name, "0123456789");
  bool numbered = name[stem] && !name[stem + strspn (name + stem, "0123456789")];

  for (const char *rule = rules; rule && *rule; rule += strcspn (rule, " "), rule += strspn (rule, " ")) {
    gsize length = strcspn (rule, "= ");
    bool matches = rule[length - 1] == '#' ? numbered && stem == length - 1 && strncmp (rule, name, stem) == 0
                                           : strncmp (rule, name, length) == 0 && !name[length];

    if (matches)
      return rule[length] != '=' || allows (rule + length + 1, strcspn (rule + length + 1, " "), value);
  }
  return false;
}

void
lw_circ_check_attributes (LwCircItem *item)
{
  g_autofree char *barred = g_strconcat ("|", item->component->name, "|", NULL);
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (item->component->attributes), (GCompareFunc)strcmp);
  const char *rules = item->definition ? instance : NULL;
  const char *more = NULL;

  for (guint i = 0; !rules && i < G_N_ELEMENTS (kinds); i++)
    if (strstr (kinds[i].names, barred)) {
      rules = kinds[i].rules;
      more = item->file->evolution ? kinds[i].in_evolution : kinds[i].in_original;
    }

  for (const GList *name = names; name; name = name->next) {
    const char *value = lw_circ_text (item, name->data, "");
    if (knows (rules, name->data, value) || knows (more, name->data, value) ||
        knows (looks, name->data, value))
      continue;

    g_autofree char *start = g_utf8_substring (value, 0, MIN (g_utf8_strlen (value, -1), MAX_QUOTED));
    lw_circ_report (
        item,
        _ ("The %s in “%s” has %s=“%s”, which Latchwork does not know. Check its wires and its results"),
        item->component->name, item->owner->chip->name, (const char *)name->data, start);
  }
}
