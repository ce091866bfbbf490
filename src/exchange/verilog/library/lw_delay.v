// Holds back a part's output until the next tick. Synthesis makes it a plain wire.
module lw_delay #(
  parameter WIDTH = 1
) (
  input wire [WIDTH-1:0] data,
  output reg [WIDTH-1:0] q
);
`ifdef SYNTHESIS
  always @* q = data;
`else
  always begin
    if ($time < `LW_POWER_ON) q <= data;
    else #`LW_STEP q <= #(`LW_TICK - $time % `LW_TICK) data;
    @(data);
  end
`endif
endmodule
