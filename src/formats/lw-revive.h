/* Brings a project into line with the plugins that are loaded now. */
#pragma once

#include "lw-document.h"
#include "lw-registry.h"

/* The project as if it were saved and opened again: placeholders whose type has come are live parts, and
 * parts whose type has gone are placeholders. Ids and the saved form stay the same, and all else is shared.
 * NULL if nothing would change. */
LwProject *lw_project_revive (const LwProject *project, LwRegistry *registry);
/* Revives the current project, and from now on any that an edit, undo or redo brings. Call it again whenever
 * @registry has changed. */
void lw_document_revive (LwDocument *document, LwRegistry *registry);
