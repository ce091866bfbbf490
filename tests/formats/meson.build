programs = [
  'bad-input', 'corpus', 'damage', 'dls', 'json', 'latch', 'limits', 'logisim', 'memory-images', 'reach',
  'replacing', 'wiredpanda',
]
