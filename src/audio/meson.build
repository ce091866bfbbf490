# Sound.
uses = [thread_dep]
private_uses = [dependency('libpulse-simple'), dependency('sndfile')]
sources = files('lw-clip.c', 'lw-mixer.c', 'lw-sound.c', 'lw-speaker.c', 'lw-voices.c')
