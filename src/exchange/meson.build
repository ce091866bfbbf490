# Formats that need a netlist.
uses = [formats_dep, verify_dep]
sources = []

subdir('authors')
subdir('csv')
subdir('handout')
subdir('logic')
subdir('logisim-vectors')
subdir('programs')
subdir('script')
subdir('traces')
subdir('vcd')
subdir('verilog')
