project('steps', 'c', default_options: ['optimization=2', 'werror=true'])

layline = dependency(get_option('b_lto') ? 'layline-lto' : 'layline')
executable('main', 'main.c', 'steps.c', dependencies: layline)
