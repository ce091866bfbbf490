/* A memory whose program has an error keeps the words that it had, and those are nobody's answer. */
#pragma once

#include "lw-test-run.h"

/* Turns each pass that may rest on such words into that error. */
void lw_test_run_reject_old_words (LwTestRun *run);
