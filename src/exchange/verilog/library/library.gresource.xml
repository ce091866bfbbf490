<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/latchwork/Latchwork/verilog">
    <file>bench.v</file>
    <file>lw_delay.v</file>
    <file>lw_flip_flop.v</file>
    <file>lw_pulse.v</file>
    <file>lw_ram.v</file>
    <file>preamble.v</file>
  </gresource>
</gresources>
