`timescale 1fs / 1fs
`default_nettype none

// Gates take no time, except for one unit where they close a loop. Storage looks at them a step later.
`define LW_STEP 1000
`define LW_POWER_ON (100 * `LW_STEP)
`define LW_RIPPLE (100 * `LW_STEP)
`define LW_TICK 64'd1000000000

// The type of a net that reads a floating value as 0, and a guard that gives x unless its bits are known.
`ifdef SYNTHESIS
`define LW_FLOATS_LOW wire
`define LW_IF_KNOWN(bits)
`else
`define LW_FLOATS_LOW tri0
`define LW_IF_KNOWN(bits) ^(bits) === 1'bx ? 'bx :
`endif
