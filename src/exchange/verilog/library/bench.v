  integer row = 0, compared = 0, mismatches = 0;
  reg [63:0] clock_ticks = 0;

  // Lets @ticks pass with the clocks held, and waits for the circuit to settle.
  task settle (input [63:0] ticks);
    begin
      if (ticks > 0) #(ticks * `LW_TICK - $time % `LW_TICK);
      #(1000 * `LW_STEP);
    end
  endtask

  task run (input [63:0] ticks);
    repeat (ticks) begin
      #(`LW_TICK - $time % `LW_TICK) clock_ticks = clock_ticks + 1;
      #(1000 * `LW_STEP);
    end
  endtask

  function clock_level (input [63:0] now, high, low, delay);
    clock_level = now > delay && (now - delay - 1) % (high + low) < high;
  endfunction

  // An unknown value is z on a wire but x once it has passed a gate, so an expected z allows both.
  task check (input [8*80:1] name, input [63:0] actual, expected);
    integer i;
    reg wrong;
    begin
      compared = compared + 1;
      wrong = 0;
      for (i = 0; i < 64 && actual !== expected; i = i + 1)
        if (actual[i] !== expected[i] && !(actual[i] === 1'bx && expected[i] === 1'bz)) wrong = 1;
      if (wrong) begin
        mismatches = mismatches + 1;
        $display("row %0d: %0s: expected %0h, got %0h", row, name, expected, actual);
      end
    end
  endtask

  task conclude;
    begin
      if (mismatches > 0) $fatal(1, "FAIL: %0d of %0d values differ", mismatches, compared);
      $display("PASS: %0d rows, %0d values", row, compared);
      $finish;
    end
  endtask
