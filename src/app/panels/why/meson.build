# Why a wire has its value.
panel_types += ['lw_why_panel']
sources = files('lw-trail.c', 'lw-why-panel.c')
resources = ['lw-cause-row.ui', 'lw-why-panel.ui']
