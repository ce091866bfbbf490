programs = ['chips', 'gestures', 'history', 'large-edits', 'make-chip', 'random-edits', 'selecting', 'view', 'wiring']
