include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/amk)
install(TARGETS amk_encoders EXPORT amk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT amk NAMESPACE amk:: FILE amkConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(amkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/amkConfigVersion.cmake DESTINATION ${package_dir})
foreach(folder cnf problems problems/integer)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.hpp)
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/amk/${folder})
endforeach()
install(DIRECTORY encoders/cardinality encoders/weighted
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/amk/encoders FILES_MATCHING PATTERN *.hpp)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

if(NOT AMK_PROGRAMS)
  return()
endif()

# Not GNUInstallDirs' folders: the programs look for the Python package in ../share/amk.
install(TARGETS amk bench_amk bench_hidato DESTINATION bin)
install(DIRECTORY plots DESTINATION share/amk PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The amk maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "python3 (>= 3.11), python3-jinja2, python3-matplotlib, python3-scipy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "minizinc, minisat, cryptominisat, slurm-client")
include(CPack)
