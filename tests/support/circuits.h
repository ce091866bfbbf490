/* Sketches that several of these programs use. */
#pragma once

/* Its inputs act at 0. */
#define NAND_SR_LATCH "in s r; out q n; nand s n q; nand r q n;"
#define NAND_D_LATCH "chip Latch; in d e; out q; nand d e s; nand s e r; nand s n q; nand r q n;"
#define NAND_FLIP_FLOP                                                                                       \
  NAND_D_LATCH "chip FlipFlop; in d c; out q; nand c c not_c; @Latch d not_c middle; @Latch middle c q;"
