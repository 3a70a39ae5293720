cmake_minimum_required(VERSION 4.4)
file(STRINGS include/certune/base.h version_line REGEX "define CT_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(certune VERSION ${version} LANGUAGES C)

set(compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " certune needs GCC 16 or Clang 22, not ${compiler}: name one with CC=...")
endif()

option(CERTUNE_TESTS "Build the tests and benchmarks" OFF)
option(CERTUNE_MPI "Build the MPI module, if MPI is found" ON)
set(CERTUNE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# No fused multiply-add: results must not depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
add_compile_definitions(_GNU_SOURCE)
if(CERTUNE_SANITIZE)
  add_compile_options(-fsanitize=${CERTUNE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>) # its checks keep loops scalar
  add_link_options(-fsanitize=${CERTUNE_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libarchive zlib jansson>=2.14 mpfr sqlite3
  yaml-0.1)
# Debian keeps the single-threaded OpenBLAS in a folder of its own.
set(ENV{PKG_CONFIG_PATH}
  "$ENV{PKG_CONFIG_PATH}:/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-serial/pkgconfig")
pkg_check_modules(blas REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(xxhash REQUIRED libxxhash) # only its header is used
find_library(csv_library csv REQUIRED)

add_library(certune_objects OBJECT)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
target_sources(certune_objects PRIVATE ${library_sources})
target_include_directories(certune_objects PUBLIC include src PRIVATE ${xxhash_INCLUDE_DIRS})
target_link_libraries(certune_objects PUBLIC
  PkgConfig::blas PkgConfig::libraries ${csv_library} OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS} m)

add_library(certune_static STATIC)
add_library(certune_shared SHARED)
target_link_libraries(certune_static PUBLIC certune_objects)
target_link_libraries(certune_shared PRIVATE certune_objects)
file(GLOB public_headers CONFIGURE_DEPENDS include/certune/*.h)
target_sources(certune_shared PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${public_headers})
set_target_properties(certune_static certune_shared PROPERTIES OUTPUT_NAME certune)
# The ABI is numbered apart from the release.
set_target_properties(certune_shared PROPERTIES SOVERSION 0)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(certune ${cli_sources})
target_link_libraries(certune PRIVATE certune_objects)
# A user's shared object finds the library in the command itself.
set_target_properties(certune PROPERTIES ENABLE_EXPORTS ON)

if(CERTUNE_MPI)
  pkg_search_module(mpi QUIET IMPORTED_TARGET mpi-c ompi-c mpich)
endif()
if(mpi_FOUND)
  add_library(certune-mpi MODULE cli/mpi/module.c)
  target_include_directories(certune-mpi PRIVATE include)
  target_link_libraries(certune-mpi PRIVATE PkgConfig::mpi)
  set_target_properties(certune-mpi PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
endif()

include(cmake/install.cmake)

if(CERTUNE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
