programs = ['sound']
extra_deps += audio_dep
