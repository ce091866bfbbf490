`timescale 1ps / 1ps
`default_nettype none

// Gates take no time, and storage looks at them one step after they change.
`define LW_POWER_ON 100
`define LW_TICK 64'd1000000

// The type of a net that reads a floating value as 0.
`ifdef SYNTHESIS
`define LW_FLOATS_LOW wire
`else
`define LW_FLOATS_LOW tri0
`endif
