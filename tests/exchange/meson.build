programs = ['csv', 'logisim-vectors', 'verilog']
