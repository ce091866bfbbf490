programs = ['arithmetic', 'combinational', 'displays', 'inputs', 'storage']
describe_parts = executable('describe-parts', 'describe-parts.c', dependencies: render_dep)
