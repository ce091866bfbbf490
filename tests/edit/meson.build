programs = [
  'chips',
  'gestures',
  'history',
  'large-edits',
  'looks',
  'make-chip', 'parameter-edits',
  'random-edits',
  'random-routing',
  'routing',
  'selecting',
  'view',
  'wiring',
]
