# What is wrong with the project.
panel_types += ['lw_problem_list']
sources = files('lw-problem-list.c')
resources = ['lw-problem-list.ui', 'lw-problem-row.ui']
