/* With unmarked vectors alone, each submission says for itself which columns are driven. The rest of the
 * class is then all that there is to hold it to. */
#include "lw-cli-grade.h"

#include <string.h>

typedef struct {
  const char *answer;
  guint n_votes;
  bool passed;
} Party;

/* In a tie, a test that passes with less driven has shown that the other columns can be computed. */
static bool
beats (const Party *a, const Party *b)
{
  if (a->n_votes != b->n_votes)
    return a->n_votes > b->n_votes;
  return a->passed != b->passed ? a->passed : strlen (a->answer) < strlen (b->answer);
}

const char *
lw_class_find_usual (const GPtrArray *verdicts, const char *test, const char *member)
{
  g_autoptr (GHashTable) parties = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  const Party *best = NULL;

  for (guint i = 0; i < verdicts->len; i++) {
    const LwJson *verdict = verdicts->pdata[i];
    const char *answer = lw_json_get_text (verdict, member, NULL);
    if (!answer || !g_str_equal (lw_json_get_text (verdict, "test", ""), test))
      continue;

    Party *party = g_hash_table_lookup (parties, answer);
    if (!party) {
      party = g_memdup2 (&(Party){ answer }, sizeof (Party));
      g_hash_table_insert (parties, (gpointer)answer, party);
    }
    party->n_votes++;
    party->passed |= g_str_equal (lw_json_get_text (verdict, "verdict", ""), "pass");
    if (!best || beats (party, best))
      best = party;
  }
  return best ? best->answer : NULL;
}
