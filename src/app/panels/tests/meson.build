# The stored tests of a chip.
panel_types += ['lw_test_panel']
sources = files('lw-test-actions.c', 'lw-test-panel.c', 'lw-test-recording.c', 'lw-test-tables.c')
resources = ['lw-test-panel.ui', 'lw-tests-symbolic.svg']
