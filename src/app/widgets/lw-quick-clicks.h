/* After a layout, GTK makes up a motion event from the pointer as it is by then, ahead of the events that
 * still wait. Between a press and its release, that drops a quick click or turns it into a drag. */
#pragma once

/* Holds that event back in every window that is made from now on. */
void lw_keep_quick_clicks (void);
