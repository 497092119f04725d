# amk as a MiniZinc solver: one configuration for the build tree, and one to install.

block()
  set(library ${PROJECT_SOURCE_DIR}/minizinc/library)
  set(program ${PROJECT_BINARY_DIR}/bin/amk)
  configure_file(minizinc/amk.msc.in ${PROJECT_BINARY_DIR}/amk.msc @ONLY)

  # MiniZinc takes these from the configuration's own folder, so the prefix may be any.
  set(library ../amk)
  set(program ../../../bin/amk)
  configure_file(minizinc/amk.msc.in ${PROJECT_BINARY_DIR}/installed/amk.msc @ONLY)
endblock()

install(FILES ${PROJECT_BINARY_DIR}/installed/amk.msc DESTINATION share/minizinc/solvers)
install(DIRECTORY minizinc/library/ DESTINATION share/minizinc/amk)
