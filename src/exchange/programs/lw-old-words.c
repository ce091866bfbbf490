#include "lw-old-words.h"

#include "memory/lw-listing.h"

void
lw_test_run_reject_old_words (LwTestRun *run)
{
  LwId chip, part;
  g_autofree char *fault = lw_project_find_program_fault (run->project, run->chip, &chip, &part);

  for (guint i = 0; fault && i < run->n_outcomes; i++) {
    LwTestOutcome *outcome = &run->outcomes[i];

    if (outcome->loads_program || !lw_test_outcome_passes (outcome))
      continue;
    g_clear_pointer (&outcome->result, lw_test_result_free);
    outcome->error = g_strdup (fault);
    run->passed = false;
  }
  if (fault && run->matches) {
    g_clear_pointer (&run->comparison, lw_comparison_free);
    g_free (run->error);
    run->error = g_steal_pointer (&fault);
    run->passed = run->matches = false;
  }
}
