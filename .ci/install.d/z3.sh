debian_install z3
