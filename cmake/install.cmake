# CMake would otherwise pad the build tree's search path with empty entries, which the loader takes
# for the current folder.
set_target_properties(certune certune_shared PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

if(SKBUILD)
  # A wheel cannot hold links, so there the library has one plain name.
  set_property(TARGET certune_shared PROPERTY SOVERSION)
  install(TARGETS certune_shared LIBRARY DESTINATION certune
    FILE_SET HEADERS DESTINATION certune/include)
  install(TARGETS certune RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/certune)
set_target_properties(certune_shared PROPERTIES EXPORT_NAME certune)
if(TARGET certune-mpi)
  file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/certune)
  # The module is beside the command until both are installed.
  set_target_properties(certune PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${modules}")
  install(TARGETS certune-mpi DESTINATION ${CMAKE_INSTALL_LIBDIR}/certune)
endif()
install(TARGETS certune certune_static)
install(TARGETS certune_shared EXPORT certuneConfig FILE_SET HEADERS
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT certuneConfig NAMESPACE certune:: DESTINATION ${package_folder})
write_basic_package_version_file(certuneConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/certuneConfigVersion.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/certune.pc.in certune.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/certune.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(TARGET certune POST_BUILD COMMAND certune --manual > certune.1)
install(FILES ${PROJECT_BINARY_DIR}/certune.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
