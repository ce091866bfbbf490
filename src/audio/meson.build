audio_lib = static_library(
  'audio',
  'lw-clip.c',
  'lw-mixer.c',
  'lw-sound.c',
  'lw-speaker.c',
  'lw-voices.c',
  dependencies: [sim_dep, dependency('libpulse-simple'), dependency('sndfile')],
)
audio_dep = declare_dependency(link_with: audio_lib, include_directories: '.', dependencies: sim_dep)
