programs = ['chips', 'gestures', 'history', 'large-edits', 'looks', 'make-chip', 'random-edits', 'selecting', 'view', 'wiring']
