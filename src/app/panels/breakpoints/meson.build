# When to pause.
panel_types += ['lw_breakpoint_panel']
sources = files('lw-breakpoint-panel.c')
resources = ['lw-breakpoint-panel.ui', 'lw-breakpoint-row.ui', 'lw-breakpoints-symbolic.svg']
