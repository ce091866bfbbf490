programs = [
  'bad-input', 'corpus', 'damage', 'dls', 'latch', 'limits', 'logisim', 'memory-images', 'reach',
  'wiredpanda',
]
