programs = [
  'chips',
  'gestures',
  'history',
  'large-edits',
  'looks',
  'make-chip',
  'random-edits',
  'random-routing',
  'routing',
  'selecting',
  'view',
  'wiring',
]
