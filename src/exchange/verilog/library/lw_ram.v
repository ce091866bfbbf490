// A memory that is read at once and written on a clock.
module lw_ram #(
  parameter WIDTH = 1,
  parameter ADDRESS_WIDTH = 1,
  parameter [WIDTH-1:0] INITIAL = 0,
  parameter [0:0] ACTIVE = 1,         // The level of the clock that writes
  parameter [0:0] LATCH = 0,          // Writes throughout that level, not only on the edge to it
  parameter [0:0] HOLD = 0,           // Unknown inputs leave the contents alone
  parameter [0:0] LATE = 0,           // An edge writes the data as it is after the edge has settled
  parameter [0:0] POWER_ON_EDGE = 0,  // The clock counts as 0 before power-on
  parameter [0:0] CLEARS = 0,         // Clear is in use
  parameter [0:0] CLOCKED_CLEAR = 0   // Clear waits for the clock
) (
  input wire [WIDTH-1:0] data,
  input wire clock, enable, clear,
  input wire [ADDRESS_WIDTH-1:0] address,
  output wire [WIDTH-1:0] q
);
  localparam SIZE = 1 << ADDRESS_WIDTH;
  integer i;

`ifdef SYNTHESIS
  reg [WIDTH-1:0] words [0:SIZE-1];
  wire active = ACTIVE ? clock : ~clock;

  assign q = words[address];
  generate
    if (LATCH) begin : level
      always @*
        if (CLEARS && clear && (active || !CLOCKED_CLEAR)) for (i = 0; i < SIZE; i = i + 1) words[i] = 0;
        else if (active && enable) words[address] = data;
    end else if (CLEARS && !CLOCKED_CLEAR) begin : cleared_at_once
      always @(posedge active or posedge clear)
        if (clear) for (i = 0; i < SIZE; i = i + 1) words[i] <= 0;
        else if (enable) words[address] <= data;
    end else begin : edges
      always @(posedge active)
        if (CLEARS && clear) for (i = 0; i < SIZE; i = i + 1) words[i] <= 0;
        else if (enable) words[address] <= data;
    end
  endgenerate
`else
  // A word's extra bit is 0 once it is written, which spares filling a large memory.
  reg [WIDTH:0] words [0:SIZE-1];
  reg [WIDTH-1:0] blank = INITIAL, last_data = 0;
  reg [ADDRESS_WIDTH-1:0] last_address = 0;
  reg last_clock = 0, last_enable = 0, last_clear = 0, triggered;
  integer used = 0;
  time reset_until = 0;  // A reset outlasts the edges that it causes
  wire [WIDTH:0] word = words[address];
  wire in_doubt = ^address === 1'bx || (!HOLD && ^{clock, clear && !CLOCKED_CLEAR} === 1'bx);

  assign q = in_doubt ? {WIDTH{1'bx}} : word[WIDTH] === 1'b0 ? word[WIDTH-1:0] : blank;
  always begin
    #`LW_STEP;
    if (!POWER_ON_EDGE && $time < `LW_POWER_ON || $time < reset_until) last_clock = clock;
    reset_until = !CLOCKED_CLEAR && clear === 1'b1 ? $time + `LW_RIPPLE : 0;
    if (LATE || LATCH) {last_data, last_address, last_enable, last_clear} = {data, address, enable, clear};
    triggered = clock === ACTIVE && (LATCH || last_clock === ~ACTIVE);

    if (CLOCKED_CLEAR ? triggered && last_clear === 1'b1 : clear === 1'b1) begin
      for (i = 0; i < used; i = i + 1) words[i] <= 0;
      blank <= 0;
      used = 0;
    end else if (triggered && last_enable !== 1'b0 && ^last_address !== 1'bx) begin
      if (last_enable === 1'b1 && !(HOLD && ^last_data === 1'bx)) words[last_address] <= {1'b0, last_data};
      else if (!HOLD) words[last_address] <= {1'b0, {WIDTH{1'bz}}};
      if (last_address >= used) used = last_address + 1;
    end

    {last_data, last_address, last_clock, last_enable, last_clear} = {data, address, clock, enable, clear};
    @(data or address or clock or enable or clear);
  end
`endif

  initial begin
`ifdef SYNTHESIS
    for (i = 0; i < SIZE; i = i + 1) words[i] = INITIAL;
`endif
  end
endmodule
